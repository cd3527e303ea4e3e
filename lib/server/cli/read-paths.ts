import { readdir, readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import type { Limits } from "@/lib/core/limits";
import { documentTooLarge } from "@/lib/core/workflow/read-document";
import { unreadable } from "@/lib/features/transfer/file-problem";
import type { FileProblem, WorkflowFile } from "@/lib/features/transfer/shapes";
import { isDocumentName, isIgnored, unpack, type GivenFile } from "@/lib/features/transfer/unpack";

/** The workflow files at and below these paths, each once. A path that cannot be read stops the command. */
export async function readPaths(
  paths: string[],
  limits: Limits,
): Promise<{ files: WorkflowFile[]; faults: FileProblem[] }> {
  const given: GivenFile[] = [];
  const tooLarge: FileProblem[] = [];
  const seen = new Set<string>();

  async function visit(name: string, isNamed: boolean): Promise<void> {
    const entry = await stat(name);
    const isWanted = isNamed || entry.isDirectory() || (entry.isFile() && isDocumentName(name));
    const identity = entry.isFIFO() ? name : await realpath(name);
    if (!isWanted || seen.has(identity)) return;
    seen.add(identity);
    if (entry.isDirectory()) {
      const children = (await readdir(name)).filter((child) => !isIgnored(child)).sort();
      for (const child of children) await visit(path.join(name, child), false);
    } else if (entry.size > 2 * limits.documentBytes) {
      // Twice the limit leaves room for UTF-16. A file past even that is refused unread.
      tooLarge.push(unreadable(name, documentTooLarge(limits)));
    } else given.push({ name, bytes: await readFile(name) });
  }

  for (const name of paths) await visit(name, true).catch(refuseFileError);
  const { files, faults } = unpack(given, limits);
  if (files.length + faults.length + tooLarge.length === 0) {
    throw new StartError(`There is no JSON or YAML file in ${paths.join(", ")}.`);
  }
  return { files, faults: [...tooLarge, ...faults] };
}

export function refuseFileError(error: NodeJS.ErrnoException): never {
  if (error.code === "ENOENT") throw new StartError(`There is no file or folder ${error.path}.`);
  throw error.syscall ? new StartError(error.message) : error;
}
