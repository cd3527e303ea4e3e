import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import iconv from "iconv-lite";
import { afterAll, describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { sampleXlsx } from "@/test/sample-files";
import { sourceIn } from "./folder";
import { loadTables } from "./load-tables";

const root = mkdtempSync(path.join(tmpdir(), "switchboard-as-seen-"));
afterAll(() => rmSync(root, { recursive: true }));

function load(content, isWorkbook = false) {
  const folder = mkdtempSync(path.join(root, "file-"));
  writeFileSync(sourceIn(folder), content);
  return loadTables({ folder, isWorkbook, limits: DEFAULT_LIMITS });
}

/** Each table as its header and first rows, with `|` between rows. */
const shown = ({ datasets }) =>
  datasets.map(({ columns, preview }) =>
    [columns.map(({ name }) => name), ...preview].map((row) => row.join()).join("|"),
  );
const rowsOf = (text) =>
  text.split("|").map((row) => row.split(",").map((it) => (it === "" ? null : Number(it) || it)));
const sheet = (text, layout) => load(sampleXlsx(rowsOf(text), layout), true);

describe.each([
  ["a CSV", (text) => load(text.replaceAll("|", "\n"))],
  ["a sheet", sheet],
])("%s", (_, read) => {
  test.each([
    ["two tables", "a,b|x,1|y,2||Stock|c,d,e|z,3,4", ["a,b|x,1|y,2", "c,d,e|z,3,4"]],
    ["two tables of one shape", "a,b|x,1|y,2||c,d|z,3|w,4", ["a,b|x,1|y,2", "c,d|z,3|w,4"]],
    ["tables side by side", "a,b,,c,d|x,1,,z,3|y,2,,w,4", ["a,b|x,1|y,2", "c,d|z,3|w,4"]],
    ["a spacer", "a,b,,c,d|x,1,,2,3|y,2,,4,5", ["a,b,c,d|x,1,2,3|y,2,4,5"]],
    ["a header on each page", "a,b|x,1|y,2||a,b|z,3|w,4", ["a,b|x,1|y,2|z,3|w,4"]],
    [
      "facts above",
      "Report,Sales|From,2026-01-01|To,2026-02-01||a,b,c|x,1,2|y,3,4|z,5,6|w,7,8",
      ["a,b,c|x,1,2|y,3,4|z,5,6|w,7,8"],
    ],
    [
      "a header of two rows",
      "Team,2025,,2026,|,Q1,Q2,Q1,Q2|x,1,2,3,4",
      ["Team,2025 Q1,2025 Q2,2026 Q1,2026 Q2|x,1,2,3,4"],
    ],
    [
      "groups over a header",
      ",Plan,,Actual,|Team,n,cost,n,cost|x,1,2,3,4",
      ["Team,Plan n,Plan cost,Actual n,Actual cost|x,1,2,3,4"],
    ],
    ["an average", "a,b|x,10|y,20|z,60|Average,30", ["a,b|x,10|y,20|z,60"]],
    ["several figures", "a,b|x,1|y,2|z,7|Total,10|Mean,3.3|Median,2|Max,7", ["a,b|x,1|y,2|z,7"]],
    ["sums with no name", "a,b,c|x,10,1|y,20,2|z,60,3|,90,6", ["a,b,c|x,10,1|y,20,2|z,60,3"]],
    [
      "a total of rounded figures",
      "a,b|x,33.3|y,33.3|z,33.3|Total,100.0",
      ["a,b|x,33.3|y,33.3|z,33.3"],
    ],
    ["a man called Max", "a,b|Ann,30|Bob,25|Max,30", ["a,b|Ann,30|Bob,25|Max,30"]],
    [
      "dates and no header",
      "2026-01-05|2026-02-05|2026-03-05",
      ["column_1|2026-01-05|2026-02-05|2026-03-05"],
    ],
    [
      "addresses and no header",
      "Ann,a@x.org|Bob,b@x.org",
      ["column_1,column_2|Ann,a@x.org|Bob,b@x.org"],
    ],
    [
      "a repeated word and no header",
      "Ann,Oslo|Bob,Rome|Cy,Oslo",
      ["column_1,column_2|Ann,Oslo|Bob,Rome|Cy,Oslo"],
    ],
  ])("is read with %s", async (_, text, tables) => {
    expect(shown(await read(text))).toEqual(tables);
  });

  test.each([
    ["Ann,Oslo|Bob,Rome|Cy,Bern", ["ambiguous_header"]],
    ["Name,City|Bob,Rome|Cy,Bern", []],
  ])("of words, %s, warns of %j", async (text, codes) => {
    expect((await read(text)).warnings.map(({ code }) => code)).toEqual(codes);
  });
});

describe("a CSV", () => {
  test.each([
    ["app", ["1.9", "1.10", "1.1"], "VARCHAR"],
    ["version", ["2.0", "2.5"], "VARCHAR"],
    ["contact", ["555 123 456", "555 987 654"], "VARCHAR"],
    ["phone", ["55 123 456"], "VARCHAR"],
    ["price", ["1.9", "1.10", "1.1"], "DECIMAL(18,2)"],
    ["people", ["555 123 456", "1 200"], "BIGINT"],
  ])("reads the column %s with %j as %s", async (name, cells, type) => {
    const { datasets } = await load([name, ...cells].join("\n"));
    expect(datasets[0].columns).toEqual([{ name, type }]);
  });

  test("is read from a few words of Shift-JIS", async () => {
    expect(shown(await load(iconv.encode("名前,数\n山田,1\n", "shift_jis")))).toEqual([
      "名前,数|山田,1",
    ]);
  });

  test.each([
    ["```csv\na,b\nx,1\n```\n", []],
    [
      "Here it is, at last:\n```\na,b\nx,1\n```\nAsk, if needed",
      ["Here it is, at last:", "Ask, if needed"],
    ],
  ])("is read from the fence in %j", async (text, notes) => {
    const tables = await load(text);
    expect([shown(tables), tables.datasets[0].notes]).toEqual([["a,b|x,1"], notes]);
  });

  test("keeps a fence that is in a cell", async () => {
    expect(shown(await load('n,code\n1,"a\n```\nb\n```"\n'))).toEqual(["n,code|1,a\n```\nb\n```"]);
  });

  test.each(["Average,2", ",8000\nz,1"])("that is large sets aside the row in %j", async (end) => {
    const rows = "a name that is long enough for a large file,2\n".repeat(4000);
    const { datasets } = await load(`name,n\n${rows}${end}\n`);
    expect(datasets[0].notes).toHaveLength(1);
  });
});

describe("a sheet", () => {
  test("gives each row the value of a cell that is merged downwards", async () => {
    const tables = await sheet("Team,n|North,1|,2|South,3", { merges: ["A2:A3"] });
    expect([shown(tables), tables.warnings]).toEqual([["Team,n|North,1|North,2|South,3"], []]);
  });

  test("joins a merged header to the names under it, and not a merged title", async () => {
    const merges = ["A1:D1", "A2:A3", "B2:C2", "D2:D3"];
    const tables = await sheet("Report|Team,Sales,,Note|,Q1,Q2|x,1,2,ok", { merges });
    expect(shown(tables)).toEqual(["Team,Sales Q1,Sales Q2,Note|x,1,2,ok"]);
  });

  test("takes a declared table as it is, and what is around it as notes", async () => {
    const tables = await sheet("our,staff,list|a,b,c|x,1,2|y|so,3,long", { tables: ["A2:C4"] });
    expect(shown(tables)).toEqual(["a,b,c|x,1,2|y,,"]);
    expect(tables.datasets[0].notes).toEqual(["our staff list", "so 3 long"]);
  });

  test("finds a table beside a declared one", async () => {
    const tables = await sheet("a,b,c,d|x,1,z,3|y,2,w,4", { tables: ["A1:B3"] });
    expect(shown(tables)).toEqual(["a,b|x,1|y,2", "c,d|z,3|w,4"]);
  });

  test("sets aside a row whose formula sums up those above, whatever it is called", async () => {
    const rows = [...rowsOf("a,b|x,1|y,2"), ["Yhteensä", { formula: "SUM(B2:B3)", result: 3 }]];
    expect(shown(await load(sampleXlsx(rows), true))).toEqual(["a,b|x,1|y,2"]);
  });

  test("keeps its place among the datasets when an earlier one holds two tables", async () => {
    const sheets = { A: rowsOf("a,b|x,1|y,2||c,d|z,3|w,4"), B: rowsOf("e,f|v,5") };
    const { datasets } = await load(sampleXlsx(sheets), true);
    expect(datasets.map((dataset) => dataset.sheet)).toEqual(["A", "B", "A"]);
  });
});
