// A job: see lib/platform/offload.
import { readFile } from "node:fs/promises";
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Limits } from "@/lib/core/limits";
import { emptyFile } from "../refusals";
import { officeParts } from "../zip";
import { quoted, type Row } from "./cell";
import { delimitedRows, findDialect, quoteWarnings } from "./delimited";
import { withDuckDb } from "./duckdb";
import { parquetIn, sourceIn, type Tables } from "./folder";
import { storeRows } from "./parquet";
import { storePlainCsv } from "./plain-csv";
import { understand } from "./understand";

interface Load {
  folder: string;
  isWorkbook: boolean;
  limits: Limits;
}

/** Turns the source in the folder into one Parquet file a dataset. */
export function loadTables(load: Load): Promise<Tables> {
  const loader = load.isWorkbook ? loadWorkbook : loadDelimited;
  return withDuckDb((connection) => loader(connection, load));
}

async function loadDelimited(connection: DuckDBConnection, { folder }: Load): Promise<Tables> {
  const parquet = parquetIn(folder, 0);
  const plain = await storePlainCsv(connection, sourceIn(folder), parquet);
  if (plain) return { datasets: [plain], warnings: [] };

  const { decodeFile } = await import("../decode-file");
  const { text, encoding, warnings } = decodeFile(await readFile(sourceIn(folder)));
  const dialect = findDialect(text);
  const { separator } = dialect;
  const rows = (): Iterable<Row> => delimitedRows(text, dialect);
  const table = understand(rows, separator);
  if (!table) throw emptyFile();
  const unclosed: number[] = [];
  const contents = await storeRows(
    connection,
    table,
    delimitedRows(text, dialect, unclosed),
    parquet,
  );
  return {
    datasets: [{ sheet: null, separator, encoding, ...contents }],
    warnings: [...warnings, ...quoteWarnings(unclosed), ...table.warnings],
  };
}

async function loadWorkbook(connection: DuckDBConnection, load: Load): Promise<Tables> {
  const { folder, limits } = load;
  const parts = await officeParts(await readFile(sourceIn(folder)), limits);
  const { workbookSheets } = await import("./xlsx/workbook");
  const { datasets, warnings }: Tables = { datasets: [], warnings: [] };
  for await (const sheet of workbookSheets(parts)) {
    const table = understand(() => sheet.rows, null);
    for (const { code, message } of [...sheet.warnings, ...(table?.warnings ?? [])]) {
      warnings.push({ code, message: `Sheet ${quoted(sheet.name)}: ${message}` });
    }
    if (!table) continue;
    const parquet = parquetIn(folder, datasets.length);
    const contents = await storeRows(connection, table, sheet.rows, parquet);
    datasets.push({ sheet: sheet.name, separator: null, encoding: null, ...contents });
  }
  if (datasets.length === 0) throw emptyFile();
  return { datasets, warnings };
}
