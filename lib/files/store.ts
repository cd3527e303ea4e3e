// The bytes of files, in the database. Nothing here checks who is asking.
import { randomUUID } from "node:crypto";
import type { FileValue } from "@/lib/contract/file";
import { MEGABYTE } from "@/lib/contract/limits";
import type { RunUser } from "@/lib/contract/run";
import { prisma } from "@/lib/db/client";

export interface NewFile {
  /** Given by an effect that may run twice. Storing under an id that exists keeps the first file. */
  id?: string;
  projectId: string;
  owner: Pick<RunUser, "kind" | "id"> | null;
  /** The run that made it, with which it is pruned. */
  executionId?: string;
  name: string;
  mediaType: string;
}

export async function storeFile(file: NewFile, bytes: Uint8Array<ArrayBuffer>): Promise<FileValue> {
  const { id = randomUUID(), projectId, owner, executionId, name, mediaType } = file;
  const data = Array.from({ length: Math.ceil(bytes.length / MEGABYTE) }, (_, position) => ({
    position,
    bytes: bytes.subarray(position * MEGABYTE, (position + 1) * MEGABYTE),
  }));
  const row = await prisma().file.upsert({
    where: { id },
    update: {},
    create: {
      ...{ id, projectId, executionId, name, mediaType, size: bytes.length },
      ...{ userKind: owner?.kind, userId: owner?.id, chunks: { createMany: { data } } },
    },
  });
  return { id, name: row.name, media_type: row.mediaType, size: row.size };
}

export async function* fileChunks(fileId: string): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; position++) {
    const where = { fileId_position: { fileId, position } };
    const chunk = await prisma().fileChunk.findUnique({ where });
    if (!chunk) return;
    yield chunk.bytes;
  }
}

export async function fileBytes(fileId: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of fileChunks(fileId)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
