import { rm, writeFile } from "node:fs/promises";
import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import { formatOf } from "../formats/formats";
import { sourceIn, tablesIn } from "../reading/tables/folder";
import { localCopy } from "./local-copy";

const LOAD_BOUNDS = { timeoutMs: 180_000, memoryBytes: 2048 * MEGABYTE };

/** The folder with a file's tables. The file is parsed only if this machine does not have them. */
export function loadedFolder(
  file: FileValue,
  bytes: Uint8Array | AsyncIterable<Uint8Array>,
): Promise<string> {
  return localCopy(file.id, async (folder) => {
    await writeFile(sourceIn(folder), bytes);
    const isWorkbook = formatOf(file.media_type) === "xlsx";
    const { limits } = settings();
    const tables = await offload("loadTables", { folder, isWorkbook, limits }, LOAD_BOUNDS);
    await Promise.all([writeFile(tablesIn(folder), JSON.stringify(tables)), rm(sourceIn(folder))]);
  });
}

/** Parses a large CSV while it is still being stored. A failure shows when its reading is asked for. */
export function readAhead(file: FileValue, bytes: Uint8Array): void {
  if (file.size < MEGABYTE || formatOf(file.media_type) !== "delimited") return;
  loadedFolder(file, bytes).catch(() => undefined);
}
