// The quick way, for a large CSV as programs write it. Its first rows suggest the types, and DuckDB
// proves them on every row as it stores them. Whatever it cannot prove is left to the thorough way.
import { open } from "node:fs/promises";
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Dataset } from "../reading";
import { textOf, type Row } from "./cell";
import { delimitedRows, findDialect } from "./delimited";
import { isSparse, TOTAL_WORDS } from "./footer";
import { storeSelect, STRICT_CSV } from "./parquet";
import { sqlName, sqlString } from "./sql-text";
import { understand, type Table } from "./understand";

const SAMPLE_BYTES = 32 * 1024;
const REFUTED = "error('not plain')";

/** Null when the file is small, or not plain. */
export async function storePlainCsv(
  connection: DuckDBConnection,
  source: string,
  parquet: string,
): Promise<Dataset | null> {
  const ends = await endsOf(source);
  if (!ends) return null;
  const dialect = findDialect(ends.head);
  const { separator } = dialect;
  const rows = [...delimitedRows(ends.head, dialect)];
  const table = understand(() => rows, separator);
  const width = rows[0]?.cells.length ?? 0;
  if (dialect.isDeclared || table?.headerRow !== 1 || table.warnings.length > 0) return null;
  if (dialect.isSpaced || table.columns.length !== width) return null;
  const last = [...delimitedRows(ends.tail.trimEnd(), dialect)].at(-1);
  if (!last || isSparse(last, width)) return null;

  const raw = table.columns.map(({ index }) => `c${index}`);
  const casts = table.columns.map(
    ({ index, type }) => `TRY_CAST(c${index} AS ${type}) AS v${index}`,
  );
  const values = table.columns.map(
    (column) => `${proven(column, rows)} AS ${sqlName(column.name)}`,
  );
  const select = `SELECT ${values.join(", ")} FROM (SELECT *, ${casts.join(", ")}
    FROM read_csv(${sqlString(source)}, ${STRICT_CSV}, header = true, delim = ${sqlString(separator)},
      buffer_size = 4000000, columns = {${raw.map((name) => `${name}: 'VARCHAR'`).join(", ")}}))
    WHERE ${raw.map((name) => `${name} IS NOT NULL`).join(" OR ")}`;
  try {
    const contents = await storeSelect(connection, table, select, parquet);
    return { sheet: null, separator, encoding: "utf-8", ...contents };
  } catch {
    return null;
  }
}

/** The column's value, or an error for a cell that its type would change or that needs a warning. */
function proven({ index, type, name }: Table["columns"][number], sample: Row[]): string {
  const [raw, value] = [`c${index}`, `v${index}`];
  if (type === "VARCHAR") {
    const isUnknown = sample.slice(1).every(({ cells }) => textOf(cells[index]).trim() === "");
    if (isUnknown) return `if(${raw} IS NULL, ${raw}, ${REFUTED})`;
    if (index > 0) return raw;
    const isTotal = `regexp_matches(${raw}, ${sqlString(`(?i)^\\s*${TOTAL_WORDS}(?:[^\\pL\\d]|$)`)})`;
    return `if(${isTotal} OR ${raw} = ${sqlString(name)}, ${REFUTED}, ${raw})`;
  }
  const scale = /,(\d+)\)/.exec(type)?.[1];
  const same = `${value}::VARCHAR = ${raw}`;
  const fits =
    {
      BIGINT: `${same} AND strlen(${raw}) <= 15`,
      BOOLEAN: `lower(${raw}) IN ('true', 'false')`,
      DATE: `${same} AND strlen(${raw}) = 10`,
      TIMESTAMP: `${value}::VARCHAR = replace(${raw}, 'T', ' ') AND strlen(${raw}) >= 19`,
      TIME: same,
    }[type] ??
    `${value} IS NOT NULL AND regexp_full_match(${raw}, '-?(0|[1-9]\\d*)(\\.\\d{1,${scale}})?')`;
  return `CASE WHEN (${fits}) OR ${raw} IS NULL THEN ${value} ELSE ${REFUTED} END`;
}

/** The first whole lines and the last bytes. Null if that is most of the file, or it is not UTF-8. */
async function endsOf(source: string): Promise<{ head: string; tail: string } | null> {
  const file = await open(source);
  try {
    const { size } = await file.stat();
    if (size < 4 * SAMPLE_BYTES) return null;
    const read = async (position: number): Promise<string> => {
      const { buffer } = await file.read(Buffer.alloc(SAMPLE_BYTES), 0, SAMPLE_BYTES, position);
      return new TextDecoder().decode(buffer);
    };
    const [start, tail] = [await read(0), await read(size - SAMPLE_BYTES)];
    const head = start.slice(0, start.lastIndexOf("\n") + 1);
    return /[\0\uFFFD]/.test(head)
      ? null
      : { head, tail: tail.slice(tail.trimEnd().lastIndexOf("\n") + 1) };
  } finally {
    await file.close();
  }
}
