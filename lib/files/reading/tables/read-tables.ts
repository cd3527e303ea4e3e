import { readFile } from "node:fs/promises";
import type { FileValue } from "@/lib/core/file";
import { fileChunks } from "../../stored/store";
import { tablesIn, type TableFormat, type Tables } from "./folder";
import { loadedFolder } from "./loaded-folder";

/** Throws a `StepError` for a file that cannot be read. Leaves its tables ready for queries. */
export async function readTables(file: FileValue, format: TableFormat): Promise<Tables> {
  const folder = await loadedFolder(file.id, format, () => fileChunks(file.id));
  return JSON.parse(await readFile(tablesIn(folder), "utf8")) as Tables;
}
