import { mkdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { writePrivateFile } from "@/lib/platform/settings/private-file";
import { commandLineOf, processExists } from "@/lib/platform/settings/processes";

/** How other commands on this machine reach the server that is up on a data directory. */
export interface ServerAddress {
  url: string;
  key: string;
}

interface ServerFile {
  url: string;
  localKey: string;
  pid: number;
  /** Tells the server from a later process with the same id. */
  command: string;
}

function fileIn(dataDir: string): string {
  return path.join(dataDir, "server.json");
}

async function read(dataDir: string): Promise<ServerFile | null> {
  try {
    return JSON.parse(await readFile(fileIn(dataDir), "utf8")) as ServerFile;
  } catch {
    return null;
  }
}

/** Null if no server is up, including one that was killed and left its file behind. */
export async function readServerFile(dataDir: string): Promise<ServerAddress | null> {
  const file = await read(dataDir);
  if (!file || file.pid === process.pid || !processExists(file.pid)) return null;
  return commandLineOf(file.pid) === file.command ? { url: file.url, key: file.localKey } : null;
}

export async function writeServerFile(dataDir: string, { url, key }: ServerAddress): Promise<void> {
  const { pid } = process;
  const file: ServerFile = { url, localKey: key, pid, command: commandLineOf(pid) };
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writePrivateFile(fileIn(dataDir), `${JSON.stringify(file, null, 2)}\n`);
}

/** Leaves the file of another server that has since started on the same directory. */
export async function removeServerFile(dataDir: string): Promise<void> {
  if ((await read(dataDir))?.pid === process.pid) await rm(fileIn(dataDir), { force: true });
}
