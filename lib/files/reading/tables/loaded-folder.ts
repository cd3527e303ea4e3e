import { rm, writeFile } from "node:fs/promises";
import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import { formatOf } from "../../formats/formats";
import { localCopy } from "../../stored/local-copy";
import { sourceIn, tablesIn, type TableFormat } from "./folder";

const LOAD_BOUNDS = { timeoutMs: 180_000, memoryBytes: 2048 * MEGABYTE };

export function tableFormatOf({ media_type }: FileValue): TableFormat {
  return formatOf(media_type) === "xlsx" ? "xlsx" : "delimited";
}

/** The folder with a file's tables. The file is parsed only if this machine does not have them. */
export function loadedFolder(
  fileId: string,
  format: TableFormat,
  bytes: () => Uint8Array | AsyncIterable<Uint8Array>,
): Promise<string> {
  return localCopy(fileId, async (folder) => {
    await writeFile(sourceIn(folder), bytes());
    const { limits } = settings();
    const tables = await offload("loadTables", { folder, format, limits }, LOAD_BOUNDS);
    await Promise.all([writeFile(tablesIn(folder), JSON.stringify(tables)), rm(sourceIn(folder))]);
  });
}

/** Parses a large CSV while it is still being stored. A failure shows when its reading is asked for. */
export function readAhead(file: FileValue, bytes: Uint8Array): void {
  if (file.size < MEGABYTE || formatOf(file.media_type) !== "delimited") return;
  loadedFolder(file.id, "delimited", () => bytes).catch(() => undefined);
}
