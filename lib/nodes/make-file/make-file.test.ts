import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { end, line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

async function make(config: object, content: unknown, ...after) {
  const node = {
    id: "make",
    type: "make_file",
    config: { content: "{{ input.content }}", ...config },
  };
  const nodes = [start({ type: "object", properties: { content: {} } }), node, ...after];
  const run = await (await api.project()).run(line("Make", nodes), { content });
  const file = run.output?.file;
  return {
    ...run,
    file,
    bytes: file && Buffer.from(await (await api.download(file)).arrayBuffer()),
  };
}

const ROWS = [
  { name: "=1+1", amount: -2.5, note: 'a "b",\nc' },
  { name: "@Zoë", amount: "-12.50", tags: ["x"] },
];

it("writes CSV in which no text is a formula", async () => {
  const { file, bytes } = await make({ file_name: "out", format: "csv" }, ROWS);
  expect(file).toMatchObject({ name: "out.csv", media_type: "text/csv" });
  expect(bytes.toString()).toBe(
    `\uFEFFname,amount,note,tags\r\n'=1+1,-2.5,"a ""b"",\nc",\r\n'@Zoë,-12.50,,"[""x""]"\r\n`,
  );
  expect((await make({ file_name: "none.csv", columns: ["a", "b"] }, [])).bytes.toString()).toBe(
    "a,b\r\n",
  );
});

it("writes a workbook that reads back the same, and that a replay does not make again", async () => {
  const rows = ["=1+1", "_x0041_ <&>", "007"].map((name, amount) => ({
    amount,
    name,
    left: "out",
  }));
  const read = { id: "read", type: "extract", config: { source: "make.file" } };
  const result = end({ file: "{{ make.file }}", rows: "{{ read.tables[0].rows }}" });
  const run = await make(
    { file_name: "out.xlsx", columns: ["name", "amount"] },
    rows,
    read,
    result,
  );
  expect(run.output.rows).toEqual(rows.map(({ name, amount }) => ({ name, amount })));
  expect(strFromU8(unzipSync(run.bytes)["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
  expect((await api.ok("POST", `/executions/${run.id}/replay`, { wait: true })).output).toEqual(
    run.output,
  );
  expect((await make({ file_name: "none.xlsx" }, [])).file.name).toBe("none.xlsx");
});

it("writes text and base64, and names what it cannot write", async () => {
  expect((await make({ file_name: "../a.md" }, "# Hi")).file).toMatchObject({
    name: "a.md",
    size: 4,
  });
  const binary = await make({ file_name: "a.bin", format: "base64" }, "data:x/y;base64,AP8\nB");
  expect([...binary.bytes]).toEqual([0, 255, 1]);
  for (const [config, content, cause] of [
    [{ file_name: "a", format: "base64" }, "not base64!", "not base64"],
    [{ file_name: "a.csv" }, [{ a: 1 }, 2], "Row 2"],
    [{ file_name: "a.xlsx" }, "text", "list of rows"],
    [{ file_name: "a.xlsx" }, [{ a: "x".repeat(40_000) }], "32767"],
    [{ file_name: "a.csv" }, Array.from({ length: 1001 }, (_, at) => ({ [at]: 1 })), "cells"],
  ])
    expect((await make(config, content)).error.message).toContain(cause);
});
