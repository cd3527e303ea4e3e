// What was made from a file, kept on this machine's disk. The database is the truth: any folder here
// may vanish, and is then made again.
import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { MINUTE_MS } from "@/lib/core/deadline";
import { MEGABYTE } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import { READER_VERSION } from "../reading/reading";

const MOST_BYTES = 2048 * MEGABYTE;
/** Also ends the copies of files that another machine deleted. */
const LONGEST_UNUSED_MS = 24 * 60 * MINUTE_MS;
/** Longer than any reading or query, so nothing is taken from under one. */
const IN_USE_MS = 10 * MINUTE_MS;

/** An empty file in each folder that this reader made. */
const MARK = `version-${READER_VERSION}`;

const GONE = { recursive: true, force: true };
const making = new Map<string, Promise<void>>();
let prunedAt = 0;

function root(): string {
  return path.join(settings().dataDir, "file-cache");
}

function folderOf(fileId: string): string {
  return path.join(root(), createHash("sha256").update(fileId).digest("hex").slice(0, 32));
}

/** The file's folder, which `fill` makes if it is missing. It appears whole or not at all. */
export async function localCopy(
  fileId: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = folderOf(fileId);
  if (!making.has(folder)) {
    making.set(
      folder,
      ensure(folder, fill).finally(() => making.delete(folder)),
    );
  }
  await making.get(folder);
  return folder;
}

export async function forgetLocalCopy(fileId: string): Promise<void> {
  const folder = folderOf(fileId);
  await Promise.allSettled([making.get(folder)]);
  await rm(folder, GONE);
}

async function ensure(folder: string, fill: (folder: string) => Promise<void>): Promise<void> {
  if (await markUsed(folder)) return;
  await mkdir(root(), { recursive: true, mode: 0o700 });
  const staged = await mkdtemp(`${folder}-`);
  try {
    await fill(staged);
    await writeFile(path.join(staged, MARK), "");
    if (!(await markUsed(folder))) await rm(folder, GONE);
    await rename(staged, folder);
  } catch (error) {
    await rm(staged, GONE);
    // Another process on this data directory may have been quicker.
    if (!(await markUsed(folder))) throw error;
  }
  if (Date.now() - prunedAt > MINUTE_MS) await pruneLocalCopies();
}

function markUsed(folder: string): Promise<boolean> {
  const now = new Date();
  return stat(path.join(folder, MARK))
    .then(() => utimes(folder, now, now))
    .then(
      () => true,
      () => false,
    );
}

/** Keeps the most recently used that fit. */
export async function pruneLocalCopies(mostBytes = MOST_BYTES): Promise<void> {
  prunedAt = Date.now();
  const names = await readdir(root()).catch(() => []);
  const measured = await Promise.allSettled(names.map(measureFolder));
  const folders = measured.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  let total = 0;
  for (const { folder, bytes, unusedMs } of folders.sort((a, b) => a.unusedMs - b.unusedMs)) {
    total += bytes;
    if (unusedMs > (total > mostBytes ? IN_USE_MS : LONGEST_UNUSED_MS)) await rm(folder, GONE);
  }
}

async function measureFolder(
  name: string,
): Promise<{ folder: string; bytes: number; unusedMs: number }> {
  const folder = path.join(root(), name);
  let bytes = 0;
  for (const entry of await readdir(folder)) bytes += (await stat(path.join(folder, entry))).size;
  return { folder, bytes, unusedMs: Date.now() - (await stat(folder)).mtimeMs };
}
