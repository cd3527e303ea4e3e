// What the local copy of a spreadsheet holds.
import path from "node:path";
import type { Warning } from "@/lib/core/errors";
import type { Dataset } from "../reading";

export interface Tables {
  datasets: Dataset[];
  warnings: Warning[];
}

/** There only while the file is being read. */
export function sourceIn(folder: string): string {
  return path.join(folder, "source");
}

export function tablesIn(folder: string): string {
  return path.join(folder, "tables.json");
}

export function parquetIn(folder: string, dataset: number): string {
  return path.join(folder, `${dataset}.parquet`);
}
