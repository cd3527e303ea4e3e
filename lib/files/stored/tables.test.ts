import { existsSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import iconv from "iconv-lite";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { offload } from "@/lib/platform/offload/offload";
import { useTestDatabase } from "@/test/database";
import { sampleXlsx, sampleZip } from "@/test/sample-files";
import { XLSX } from "../formats/formats";
import { READER_VERSION } from "../reading/reading";
import { forgetLocalCopy, localCopy, pruneLocalCopies } from "./local-copy";
import { datasetRows, queryTables, readTables } from "./query";
import { fileBytes, storeFile } from "./store";

vi.mock("@/lib/platform/offload/offload", { spy: true });

const dataDir = mkdtempSync(path.join(tmpdir(), "switchboard-tables-"));
useTestDatabase({ dataDir });
afterAll(() => rmSync(dataDir, { recursive: true }));

let project;
beforeAll(async () => {
  const { id } = await prisma().project.create({ data: { name: "Tables" } });
  project = { projectId: id, owner: null, name: "data", mediaType: "text/csv" };
});

const store = (content, rest = {}) => storeFile({ ...project, ...rest }, Buffer.from(content));
const readCsv = async (content) => readTables(await store(content));
const readXlsx = async (bytes) => readTables(await store(bytes, { mediaType: XLSX }));
const ask = (file, sql, signal = new AbortController().signal) =>
  queryTables([{ name: "t", file, dataset: 0 }], sql, signal);

describe("the store", () => {
  test("gives back the bytes, and keeps the first file of an id", async () => {
    const bytes = Buffer.alloc(2_500_000, "seventeen letters");
    const first = await store(bytes, { id: "twice", mediaType: "text/plain" });
    expect(await store("other", { id: "twice" })).toEqual(first);
    expect((await fileBytes("twice")).equals(bytes)).toBe(true);
  });

  test("makes a local copy again that an earlier reader left", async () => {
    const fill = (text) => async (folder) => writeFileSync(path.join(folder, text), "");
    const folder = await localCopy("earlier", fill("first"));
    rmSync(path.join(folder, `version-${READER_VERSION}`));
    await localCopy("earlier", fill("second"));
    await localCopy("earlier", fill("third"));
    expect(readdirSync(folder).sort()).toEqual(["second", `version-${READER_VERSION}`]);
  });

  test("drops the local copy that was used longest ago", async () => {
    const fill = async (folder) => writeFileSync(path.join(folder, "data"), "123456");
    const [old, recent] = [await localCopy("old", fill), await localCopy("recent", fill)];
    utimesSync(old, new Date(), new Date(Date.now() - 3_600_000));
    await pruneLocalCopies(10);
    expect([existsSync(old), existsSync(recent)]).toEqual([false, true]);
  });
});

describe("a CSV", () => {
  test.each(["utf-8", "utf-16le", "windows-1252"])("is read in %s", async (encoding) => {
    const bytes = iconv.encode("Bericht\n\nOrt;Preis\nKöln €;1,5\n", encoding, { addBOM: true });
    expect((await readCsv(bytes)).datasets).toEqual([
      {
        ...{ sheet: null, header_row: 3, separator: ";", encoding, rows: 1, notes: ["Bericht"] },
        columns: [
          { name: "Ort", type: "VARCHAR" },
          { name: "Preis", type: "DECIMAL(18,1)" },
        ],
        preview: [["Köln €", 1.5]],
      },
    ]);
  });

  test("keeps line breaks and quotes in cells, and rows whose cell is empty", async () => {
    const { datasets } = await readCsv('a,"b""c"\r\n"x\r\ny","""z"""\r\nw,\r\nv,u\r\n');
    expect(datasets[0].columns[1].name).toBe('b"c');
    expect(datasets[0].preview).toEqual([
      ["x\r\ny", '"z"'],
      ["w", null],
      ["v", "u"],
    ]);
  });

  test.each(["utf-16le", "windows-1252"])("keeps a CRLF in a cell in %s", async (encoding) => {
    const bytes = iconv.encode('a,b\r\n"é\r\ny",1\r\n', encoding, { addBOM: true });
    expect((await readCsv(bytes)).datasets[0].preview).toEqual([["é\r\ny", 1]]);
  });

  test("is refused when it is blank", async () => {
    await expect(readCsv(" \n,\n")).rejects.toMatchObject({ code: "file_empty" });
  });

  test.each([
    ["x,7,1.25,2026-01-02", ["x", 7, 1.25, "2026-01-02"]],
    ["x,007,1.25,2026-01-02", ["x", "007", 1.25, "2026-01-02"]],
    ["x,7,1.255,2026-01-02", ["x", 7, 1.255, "2026-01-02"]],
    ["x,7,1.25,2026-01-02 10:30", ["x", 7, 1.25, "2026-01-02 10:30:00"]],
    ["x,7,1.25,2026-01-02,more", ["x", 7, 1.25, "2026-01-02", "more"]],
  ])("that is large is typed by all its rows, such as %s", async (line, row) => {
    const plain = "a long enough name,1,2.50,2026-01-01\n".repeat(2000);
    const file = await store(`name,n,price,day\n${plain}${line}\n${plain}`);
    const sql = "SELECT *, (SELECT count(*) FROM t) FROM t WHERE name = 'x'";
    expect((await ask(file, sql)).rows).toEqual([[...row, 4001]]);
  });

  test.each(["North Total,,9", ",Total,9"])("that is large warns of the row %s", async (line) => {
    const plain = "a long enough name,and a long enough note,1\n".repeat(2000);
    const { warnings } = await readCsv(`name,note,n\n${plain}${line}\n${plain}`);
    expect(warnings).toHaveLength(1);
  });
});

describe("a workbook", () => {
  const workbook = (cells, options = "") =>
    sampleZip({
      "xl/workbook.xml": `<workbook>${options}<sheet name="S" r:id="1"/></workbook>`,
      "xl/_rels/workbook.xml.rels": `<r><Relationship Id="1" Type="x/worksheet" Target="s.xml"/>
        <Relationship Id="2" Type="x/styles" Target="/xl/styles.xml"/></r>`,
      "xl/styles.xml": `<s><numFmt numFmtId="164" formatCode="00000"/>
        <numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/>
        <numFmt numFmtId="166" formatCode="000\\-00\\-0000"/><cellXfs>
        ${[0, 14, 22, 20, 164, 165, 166].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></s>`,
      "xl/s.xml": `<sheet><row>${cells}</row></sheet>`,
    });
  const numbers = (...values) =>
    values.map((value, s) => `<c s="${s}"><v>${value}</v></c>`).join("");

  test("gives a dataset for each sheet that has rows", async () => {
    const day = new Date("2026-07-02");
    const sheets = {
      A: [
        ["day", "n"],
        [day, 1.234],
      ],
      Empty: [],
      B: [["code"], ["00123"]],
    };
    const { datasets } = await readXlsx(sampleXlsx(sheets));
    expect(datasets.map(({ sheet, preview }) => [sheet, preview])).toEqual([
      ["A", [["2026-07-02", 1.234]]],
      ["B", [["00123"]]],
    ]);
  });

  test("reads a number as its format shows it", async () => {
    const cells = numbers("0.30000000000000004", 46205, 46205.75, 0.5, 123, 3, 1234567);
    expect((await readXlsx(workbook(cells))).datasets[0].preview).toEqual([
      [0.3, "2026-07-02", "2026-07-02 18:00:00", "12:00:00", "00123", 3, "001234567"],
    ]);
  });

  test("counts days from 1904 if it says so, and keeps a formula with no result as text", async () => {
    const bytes = workbook(`${numbers(1, 1)}<c><f>A1</f></c>`, '<workbookPr date1904="1"/>');
    const { datasets, warnings } = await readXlsx(bytes);
    expect(datasets[0].preview).toEqual([[1, "1904-01-02", "=A1"]]);
    expect(warnings[0].code).toBe("formula_without_value");
  });

  test.each([
    [0, true],
    [2, false],
  ])("doubts formulas that all give 0: with %i, %s", async (result, isWarned) => {
    const cells = `<c><f>1+1</f><v>0</v></c><c><f>1+1</f><v>${result}</v></c>`;
    const { datasets, warnings } = await readXlsx(workbook(cells, '<calcPr fullCalcOnLoad="1"/>'));
    expect(JSON.stringify(datasets).includes("=1+1")).toBe(isWarned);
    expect(warnings.some(({ code }) => code === "formula_not_calculated")).toBe(isWarned);
  });

  test("is refused when it is cut short", async () => {
    const cut = workbook(numbers(1)).subarray(0, 200);
    await expect(readXlsx(cut)).rejects.toMatchObject({ code: "file_corrupt" });
  });
});

describe("SQL", () => {
  let sales;
  beforeAll(async () => {
    sales = await store("region,amount\nn,0.10\nn,0.20\ns,5\n");
  });

  test("joins datasets, and gives exact values", async () => {
    const regions = await store("id,name\nn,North\n");
    const tables = Object.entries({ sales, regions }).map(([name, file]) => ({
      name,
      file,
      dataset: 0,
    }));
    const sql = `SELECT name, sum(amount) AS total, 9007199254740993 AS big, [count(*)] AS list
      FROM sales JOIN regions ON region = id GROUP BY ALL; -- done`;
    expect(await queryTables(tables, sql, new AbortController().signal)).toEqual({
      columns: ["name", "total", "big", "list"],
      rows: [["North", 0.3, "9007199254740993", [2]]],
      truncated: false,
    });
  });

  test.each([
    ["DROP VIEW t", "Only one SELECT"],
    ["SELECT 1; SELECT 2", "Only one SELECT"],
    ["SET enable_external_access = true", "Only one SELECT"],
    [`COPY t TO '${dataDir}/out.csv'`, "Only one SELECT"],
    [`FROM glob('${dataDir}/*')`, "glob is not available"],
    [`FROM '${dataDir}/other.csv'`, "is not available"],
    ["SELECT current_setting('allowed_paths')", "is not available"],
    ["SELECT (SELECT max(sql) FROM duckdb_views)", "is not available"],
    ["FROM information_schema.views", "is not available"],
    ["SELECT amuont FROM t", "amount"],
    ["SELEC 1", "Parser Error"],
  ])("refuses %s", async (sql, part) => {
    const message = expect.stringContaining(part);
    await expect(ask(sales, sql)).rejects.toMatchObject({ code: "sql_error", message });
  });

  test("reports an error that comes after the first rows", async () => {
    const sql =
      "SELECT if(range < 3000000, range, error('late')) AS n FROM range(4000000) WHERE n % 1000000 = 0";
    await expect(ask(sales, sql)).rejects.toMatchObject({ code: "sql_error" });
  });

  test("cuts a result by rows and by bytes", async () => {
    const many = await ask(sales, "FROM range(1000000000000)");
    expect([many.rows.length, many.truncated]).toEqual([1000, true]);
    expect(await datasetRows(sales, 0, 32)).toMatchObject({ rows: [["n", 0.1]], truncated: true });
  });

  test("needs the stored bytes only when the local copy is gone", async () => {
    const file = await store("n\n1\n");
    const copies = () => readdirSync(path.join(dataDir, "file-cache")).length;
    const before = copies();
    await ask(file, "FROM t");
    await forgetLocalCopy(file.id);
    expect(copies()).toBe(before);
    expect((await ask(file, "FROM t")).rows).toEqual([[1]]);
    await prisma().fileChunk.deleteMany({ where: { fileId: file.id } });
    expect((await ask(file, "FROM t")).rows).toEqual([[1]]);
  });

  test.each([
    ["sql_timeout", { timeoutMs: 50 }],
    ["sql_memory", { memoryBytes: 1_000_000 }],
  ])("fails with %s past its bound, and the next query runs", async (code, lower) => {
    await ask(sales, "FROM t");
    vi.mocked(offload).mockImplementationOnce((name, input, bounds) =>
      offload(name, input, { ...bounds, ...lower }),
    );
    const endless = ask(sales, "SELECT sum(range) FROM range(1000000000000000)");
    await expect(endless).rejects.toMatchObject({ code });
    expect((await ask(sales, "SELECT count(*) FROM t")).rows).toEqual([[3]]);
  });

  test("stops with its run", async () => {
    const endless = ask(
      sales,
      "SELECT sum(range) FROM range(1000000000000000)",
      AbortSignal.timeout(100),
    );
    await expect(endless).rejects.toMatchObject({ name: "TimeoutError" });
  });
});
