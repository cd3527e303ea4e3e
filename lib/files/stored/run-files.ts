// The files that have reached a run, as an input, an attachment or a result. It may use no other.
import { StepError } from "@/lib/core/errors";
import { fileIdOf, type FileValue } from "@/lib/core/file";
import { cutText, type Json } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { fileName } from "./file-name";
import { findFiles } from "./find-files";
import { storeFile } from "./store";

/** Those of the ids that have reached the run. It changes, so read it inside a checkpoint. */
export function reachedFiles(run: RunFacts, ids: string[]): Promise<FileValue[]> {
  return findFiles(ids, { projectId: run.projectId, runs: { some: { executionId: run.id } } });
}

/** Each value is an id or a `FileValue`, of which only the id is believed. */
export async function filesOfRun(run: RunFacts, values: Json[]): Promise<FileValue[]> {
  const found = await reachedFiles(run, values.map(fileIdOf).filter(isPossibleId));
  const byId = new Map(found.map((file) => [file.id, file]));
  return values.map((value) => {
    const id = fileIdOf(value);
    const file = byId.get(id ?? "");
    if (file) return file;
    throw new StepError(
      "unknown_file",
      `${cutText(JSON.stringify(id ?? value), 100)} is not a file of this run. Use one that came as an input, an attachment or a result, and has not been deleted.`,
    );
  });
}

/** Keeps a file that the run made. Doing so twice under one id keeps the first. */
export function storeRunFile(
  run: RunFacts,
  file: { id: string; name: string; mediaType: string },
  bytes: Uint8Array<ArrayBuffer>,
): Promise<FileValue> {
  const place = {
    projectId: run.projectId,
    owner: run.user,
    keyId: run.keyId,
    executionId: run.id,
  };
  return throughOutage(async () => {
    const stored = await storeFile({ ...file, ...place, name: fileName(file.name) }, bytes);
    const data = { executionId: run.id, fileId: stored.id };
    await prisma().runFile.createMany({ data, skipDuplicates: true });
    return stored;
  });
}
