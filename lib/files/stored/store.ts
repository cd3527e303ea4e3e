// The bytes of files, in the database. Nothing here checks who is asking.
import { randomUUID } from "node:crypto";
import type { PoolClient } from "pg";
import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import type { Owner } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";
import { readAhead } from "./loaded-folder";
import { forgetLocalCopy } from "./local-copy";

export interface NewFile {
  /** Given by an effect that may run twice. Storing under an id that exists keeps the first file. */
  id?: string;
  projectId: string;
  owner: Owner;
  /** The project key that uploaded it, or started the run that made it. */
  keyId?: string;
  /** The run that made it, with which it is pruned. */
  executionId?: string;
  name: string;
  mediaType: string;
}

// PostgreSQL's default compression takes ten times as long as the rest of storing a text file.
const PREFER_LZ4 = `SELECT set_config(name, 'lz4', true) FROM pg_settings
  WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)`;

const INSERT_FILE = `INSERT INTO files
  (id, project_id, user_kind, user_id, execution_id, name, media_type, size, key_id)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO NOTHING`;

const INSERT_CHUNK = "INSERT INTO file_chunks (file_id, position, bytes) VALUES ($1, $2, $3)";

/** Stores all of the file or none of it. */
export async function storeFile(file: NewFile, bytes: Uint8Array<ArrayBuffer>): Promise<FileValue> {
  const { id = randomUUID(), projectId, owner, keyId, executionId, name, mediaType } = file;
  const size = bytes.length;
  const row = [id, projectId, owner?.kind, owner?.id, executionId, name, mediaType, size, keyId];
  const value = { id, name, media_type: mediaType, size };
  // Only a new id is sure to stand for these bytes.
  if (file.id === undefined) readAhead(value, bytes);
  // Prisma would send the bytes as text, encoded on the main thread. The driver sends them as they are.
  const client = await database().pool.connect();
  let isNew: boolean;
  try {
    await client.query("BEGIN");
    isNew = (await client.query(INSERT_FILE, row)).rowCount === 1;
    if (isNew) await insertChunks(client, id, bytes);
    await client.query("COMMIT");
    client.release();
  } catch (error) {
    // Closing the connection rolls back, even when it can no longer be spoken to.
    client.release(true);
    if (file.id === undefined) await forgetLocalCopy(id);
    throw error;
  }
  if (isNew) return value;
  const select = { name: true, mediaType: true, size: true };
  const first = await prisma().file.findUniqueOrThrow({ where: { id }, select });
  return { id, name: first.name, media_type: first.mediaType, size: first.size };
}

async function insertChunks(client: PoolClient, id: string, bytes: Uint8Array): Promise<void> {
  if (bytes.length > MEGABYTE) await client.query(PREFER_LZ4);
  for (let position = 0; position * MEGABYTE < bytes.length; position++) {
    const chunk = bytes.subarray(position * MEGABYTE, (position + 1) * MEGABYTE);
    await client.query(INSERT_CHUNK, [id, position, chunk]);
  }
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

/** For a file that was stored for a run which then did not start. */
export async function discardIfUnused(id: string): Promise<void> {
  const { count } = await prisma().file.deleteMany({ where: { id, runs: { none: {} } } });
  if (count > 0) await forgetLocalCopy(id);
}

/** For a file that came with a mail or a webhook: it is kept as long as the run that it started, if any. */
export async function leaveToItsRun(id: string): Promise<void> {
  const reached = await prisma().runFile.findFirst({
    where: { fileId: id, execution: { depth: 1 } },
  });
  if (!reached) return discardIfUnused(id);
  await prisma().file.updateMany({ where: { id }, data: { executionId: reached.executionId } });
}
