// The quick way, for a large CSV as programs write it. Its first rows suggest the types, which are
// proven on every row while DuckDB stores them. Whatever is not proven is left to the thorough way.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { DuckDBConnection } from "@duckdb/node-api";
import { decodeText } from "@/lib/core/decode-text";
import { isFilled, textOf, type Row } from "./cell";
import { delimitedRows, findDialect } from "./delimited";
import type { Tables } from "./folder";
import { isSparse } from "./footer";
import { storeSelect, STRICT_CSV } from "./parquet";
import { hasPlainCells } from "./plain-cells";
import { sqlName, sqlString } from "./sql-text";
import { isCalledStatistic, isCalledTotal, TOTAL_WORDS } from "./totals";
import { understand, type Table } from "./understand";

const SAMPLE_BYTES = 32 * 1024;
const REFUTED = "error('not plain')";
const TOTAL_LABEL = String.raw`(?i)^\s*${TOTAL_WORDS}(?:[^\pL\d]|$)| ${TOTAL_WORDS}:?$`;

/** Null when the file is small, or not plain. */
export async function storePlainCsv(
  connection: DuckDBConnection,
  source: string,
  parquet: string,
): Promise<Tables | null> {
  const ends = await endsOf(source);
  if (!ends) return null;
  const dialect = findDialect(ends.head);
  const { separator } = dialect;
  const rows = [...delimitedRows(ends.head, dialect)];
  const table = understand({ rows: () => rows }, separator);
  const width = rows[0]?.cells.length ?? 0;
  if (dialect.isDeclared || table?.headerRow !== 1) return null;
  if (table.warnings.some(({ code }) => code !== "ambiguous_header")) return null;
  if (dialect.isSpaced || table.columns.length !== width) return null;
  const last = [...delimitedRows(ends.tail.trimEnd(), dialect)].at(-1);
  if (!last || isSparse(last, width) || /^$|:$/.test(textOf(last.cells[0]).trim())) return null;
  if (isCalledTotal(last) || isCalledStatistic(last)) return null;

  const types = table.columns.map(({ index, type }) => `c${index}: '${type}'`);
  const values = table.columns.map(
    (column) => `${checked(column, rows)} AS ${sqlName(column.name)}`,
  );
  // A row of numbers with no name, among rows that all have one, may be a subtotal.
  const isNamed = rows.every(({ cells }) => isFilled(cells[0]) || !cells.some(isFilled));
  const words = table.columns.filter(({ type }) => type === "VARCHAR");
  const select = `SELECT ${values.join(", ")}
    FROM read_csv(${sqlString(source)}, ${STRICT_CSV}, header = true, delim = ${sqlString(separator)},
      buffer_size = 8000000, columns = {${types.join(", ")}})
    WHERE CASE WHEN c0 IS NOT NULL THEN true WHEN ${anyFilled(words)} THEN true
      WHEN ${anyFilled(table.columns)} THEN ${isNamed ? REFUTED : "true"} ELSE false END`;
  const [stored, proven] = await Promise.allSettled([
    storeSelect(connection, table, select, parquet),
    hasPlainCells(source, table.columns, separator),
  ]);
  if (stored.status === "rejected" || proven.status === "rejected" || !proven.value) return null;
  const dataset = { sheet: null, separator, encoding: "utf-8", ...stored.value };
  return { datasets: [dataset], warnings: table.warnings };
}

function anyFilled(columns: Table["columns"]): string {
  return columns.map(({ index }) => `c${index} IS NOT NULL`).join(" OR ") || "false";
}

/** The column's value, or an error for a text cell that needs a warning. */
function checked({ index, type, name }: Table["columns"][number], sample: Row[]): string {
  const cell = `c${index}`;
  if (type !== "VARCHAR") return cell;
  const isUnknown = sample.slice(1).every(({ cells }) => textOf(cells[index]).trim() === "");
  if (isUnknown) return `if(${cell} IS NULL, ${cell}, ${REFUTED})`;
  const isTotal = `regexp_matches(${cell}, ${sqlString(TOTAL_LABEL)})`;
  const isOdd =
    index === 0 ? `${isTotal} OR ${cell} = ${sqlString(name)}` : `c0 IS NULL AND ${isTotal}`;
  return `if(${isOdd}, ${REFUTED}, ${cell})`;
}

/** The first whole lines and the last bytes. Null if that is most of the file, or it is not UTF-8. */
async function endsOf(source: string): Promise<{ head: string; tail: string } | null> {
  const { size } = await stat(source);
  if (size < 4 * SAMPLE_BYTES) return null;
  const read = async (start: number): Promise<string> =>
    decodeText(await buffer(createReadStream(source, { start, end: start + SAMPLE_BYTES - 1 })));
  const [first, last] = [await read(0), await read(size - SAMPLE_BYTES)];
  const head = first.slice(0, first.lastIndexOf("\n") + 1);
  const tail = last.slice(last.trimEnd().lastIndexOf("\n") + 1);
  return /[\0\uFFFD]/.test(head) ? null : { head, tail };
}
