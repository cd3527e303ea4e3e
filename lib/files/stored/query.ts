// SQL over the tables of stored files. Nothing here checks who is asking.
import { readFile } from "node:fs/promises";
import { StepError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import { offload } from "@/lib/platform/offload/offload";
import type { QueryResult } from "../reading/reading";
import { parquetIn, tablesIn, type Tables } from "../reading/tables/folder";
import type { ResultBounds } from "../reading/tables/result-rows";
import { loadedFolder } from "./loaded-folder";
import { fileChunks } from "./store";

export interface NamedTable {
  name: string;
  file: FileValue;
  /** Its index among the datasets of the file's reading. */
  dataset: number;
}

const QUERY_BOUNDS = { timeoutMs: 30_000, memoryBytes: 1536 * MEGABYTE };
const RESULT_BOUNDS = { rows: 1000, bytes: 256 * 1024 };
const LONGEST_SQL = 100_000;

/** Throws a `StepError` for a file that cannot be read. Leaves its tables ready for queries. */
export async function readTables(file: FileValue): Promise<Tables> {
  const folder = await loadedFolder(file, fileChunks(file.id));
  return JSON.parse(await readFile(tablesIn(folder), "utf8")) as Tables;
}

/** Runs one SELECT. The message of a `StepError` is meant for whoever wrote the SQL. */
export async function queryTables(
  tables: NamedTable[],
  sql: string,
  signal: AbortSignal,
): Promise<QueryResult> {
  if (sql.length > LONGEST_SQL || sql.includes("\0")) {
    const message = `The SQL must be text of at most ${LONGEST_SQL} characters.`;
    throw new StepError("sql_error", message);
  }
  try {
    return await run(tables, sql, RESULT_BOUNDS, signal);
  } catch (error) {
    if (!(error instanceof StepError) || !error.code.startsWith("job_")) throw error;
    const code = error.code === "job_crashed" ? "sql_error" : error.code.replace("job_", "sql_");
    throw new StepError(code, `The query was stopped. ${error.message} Filter or group earlier.`);
  }
}

/** The rows in the order of the file, as many as fit in `maxBytes` of JSON. */
export function datasetRows(
  file: FileValue,
  dataset: number,
  maxBytes: number,
): Promise<QueryResult> {
  return run([{ name: "data", file, dataset }], "FROM data", { rows: Infinity, bytes: maxBytes });
}

async function run(
  named: NamedTable[],
  sql: string,
  bounds: ResultBounds,
  signal?: AbortSignal,
): Promise<QueryResult> {
  const tables: { name: string; parquet: string }[] = [];
  for (const { name, file, dataset } of named) {
    signal?.throwIfAborted();
    const folder = await loadedFolder(file, fileChunks(file.id));
    tables.push({ name, parquet: parquetIn(folder, dataset) });
  }
  return offload("runSql", { tables, sql, bounds }, { ...QUERY_BOUNDS, signal });
}
