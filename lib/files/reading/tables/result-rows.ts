import {
  DuckDBDecimalValue,
  DuckDBIntervalValue,
  JsonDuckDBValueConverter,
  type DuckDBResult,
  type DuckDBValueConverter,
  type Json as DuckJson,
} from "@duckdb/node-api";
import type { Json } from "@/lib/core/json";
import type { QueryResult } from "../reading";

export interface ResultBounds {
  rows: number;
  bytes: number;
}

/** A number when JSON's numbers hold it exactly, and else its digits as a string. */
const exactJson: DuckDBValueConverter<DuckJson> = (value, type) => {
  if (value instanceof DuckDBIntervalValue) return value.toString();
  if (typeof value !== "bigint" && !(value instanceof DuckDBDecimalValue)) {
    return JsonDuckDBValueConverter(value, type, exactJson);
  }
  const digits = value
    .toString()
    .replace(/(\.\d*?)0+$/, "$1")
    .replace(/\.$/, "");
  const number = Number(digits);
  const isExact = String(number) === digits || /^-?0\.0*\d{1,15}$/.test(digits);
  return isExact && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : digits;
};

/** Stops fetching at the first row past the bounds. */
export async function resultRows(result: DuckDBResult, bounds: ResultBounds): Promise<QueryResult> {
  const columns = result.columnNames();
  const rows: Json[][] = [];
  let bytes = Buffer.byteLength(JSON.stringify(columns));
  for await (const chunk of result) {
    for (let index = 0; index < chunk.rowCount; index++) {
      const row = chunk.convertRowValues(index, exactJson) as Json[];
      bytes += Buffer.byteLength(JSON.stringify(row)) + 1;
      if (rows.length === bounds.rows || bytes > bounds.bytes) {
        return { columns, rows, truncated: true };
      }
      rows.push(row);
    }
  }
  return { columns, rows, truncated: false };
}
