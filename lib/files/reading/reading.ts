// What was understood of a file, as chat and the Debugger show it. Browser-safe.
import type { Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";

export interface Column {
  name: string;
  /** The DuckDB type, such as `VARCHAR`, `BIGINT`, `DECIMAL(18,2)` or `DATE`. */
  type: string;
}

/** One CSV, TSV or sheet of a workbook. */
export interface Dataset {
  /** Null for a file that has no sheets. */
  sheet: string | null;
  /** From 1. Null if it has no header. */
  header_row: number | null;
  /** These two are null for a workbook. */
  separator: string | null;
  encoding: string | null;
  columns: Column[];
  rows: number;
  /** The title and note rows above and below the table, which are not among its rows. */
  notes: string[];
  /** Its first few rows. */
  preview: Json[][];
}

export type Reading = { warnings: Warning[] } & (
  | { kind: "document"; pages: number | null; characters: number }
  | { kind: "table"; datasets: Dataset[] }
  | { kind: "image" }
  /** The error names the cause and the way out. The file can still be passed on. */
  | { kind: "unreadable"; error: Warning }
);

/** What `__query_<dataset>` returns. */
export interface QueryResult {
  columns: string[];
  rows: Json[][];
  truncated: boolean;
}
