import { appendFileSync, rmSync } from "node:fs";
import type { DuckDBConnection } from "@duckdb/node-api";
import { MEGABYTE } from "@/lib/core/limits";
import type { Dataset } from "../reading";
import { isFilled, textOf, type Row } from "./cell";
import { resultRows } from "./result-rows";
import { sqlName, sqlString } from "./sql-text";
import type { Table } from "./understand";

export type Contents = Omit<Dataset, "sheet" | "separator" | "encoding">;

const PREVIEW = { rows: 5, bytes: 32 * 1024 };
export const STRICT_CSV = `auto_detect = false, quote = '"', escape = '"', strict_mode = true, hive_partitioning = false, compression = 'none'`;

/** Writes the rows in the one form that DuckDB cannot misread, and has it store them. */
export async function storeRows(
  connection: DuckDBConnection,
  table: Table,
  rows: Iterable<Row>,
  parquet: string,
): Promise<Contents> {
  const csv = `${parquet}.csv`;
  const longest = writePlainCsv(csv, table, rows);
  const types = table.columns.map(({ type }, index) => `c${index}: '${type}'`);
  const names = table.columns.map(({ name }, index) => `c${index} AS ${sqlName(name)}`);
  const lineBytes = Math.max(longest * 3 + 16, 2 * MEGABYTE);
  // Cells may hold line breaks, among which parallel readers would have to guess where a row begins.
  const select = `SELECT ${names.join(", ")} FROM read_csv(${sqlString(csv)}, ${STRICT_CSV},
    header = false, delim = ',', new_line = '\\n', parallel = false, max_line_size = ${lineBytes},
    columns = {${types.join(", ")}})`;
  const contents = await storeSelect(connection, table, select, parquet);
  rmSync(csv);
  return contents;
}

export async function storeSelect(
  connection: DuckDBConnection,
  { headerRow, columns, notes }: Table,
  select: string,
  parquet: string,
): Promise<Contents> {
  const options =
    "FORMAT parquet, PARQUET_VERSION V2, COMPRESSION uncompressed, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT 1000";
  const { rowsChanged } = await connection.run(
    `COPY (${select}) TO ${sqlString(parquet)} (${options})`,
  );
  const first = `FROM read_parquet(${sqlString(parquet)}, hive_partitioning = false) LIMIT ${PREVIEW.rows}`;
  const { rows: preview } = await resultRows(await connection.run(first), PREVIEW);
  const named = columns.map(({ name, type }) => ({ name, type }));
  return { header_row: headerRow, columns: named, rows: rowsChanged, notes, preview };
}

/** Returns the length of the longest line. */
function writePlainCsv(csv: string, { columns, isData }: Table, rows: Iterable<Row>): number {
  let pending = "";
  let longest = 0;
  for (const row of rows) {
    if (!isData(row)) continue;
    const cells = columns.map(({ index, type, write }) => {
      const cell = row.cells[index] ?? "";
      if (type !== "VARCHAR") return isFilled(cell) ? write(cell) : "";
      return cell === "" ? "" : `"${textOf(cell).replaceAll('"', '""')}"`;
    });
    const line = cells.join(",");
    longest = Math.max(longest, line.length);
    pending += `${line}\n`;
    if (pending.length < MEGABYTE) continue;
    appendFileSync(csv, pending);
    pending = "";
  }
  appendFileSync(csv, pending);
  return longest;
}
