import { randomUUID } from "node:crypto";
import { mkdir, open, unlink, type FileHandle } from "node:fs/promises";
import path from "node:path";
import { RequestError } from "@/lib/core/errors";
import { settings } from "@/lib/platform/settings/settings";
import { currentClaim } from "./budget";

/**
 * Reads a body into memory, within the budget. What finds no room waits on disk, so that the sender is
 * not held up, and a slow sender holds up nobody else.
 */
export async function receive(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const claim = currentClaim();
  const held: Uint8Array[] = [];
  const spool = new Spool();
  try {
    for await (const chunk of chunks) {
      if (!claim || (spool.size === 0 && claim.tryTake(chunk.length))) held.push(chunk);
      else if (!(await spool.add(chunk))) {
        // With no room on disk either, the sender has to wait.
        await claim.take(spool.size + chunk.length);
        held.push(await spool.empty(), chunk);
      }
    }
    if (spool.size === 0) return held;
    await claim?.take(spool.size);
    return [...held, await spool.empty()];
  } finally {
    await spool.close();
  }
}

/** A request's body. It is refused by its declared length, or else at the first byte past `mostBytes`. */
export function receiveRequest(
  { headers, body }: Request,
  mostBytes: number,
  tooLarge: () => RequestError,
): Promise<Uint8Array[]> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    if (Number(headers.get("content-length")) > mostBytes) throw tooLarge();
    const reader = body?.getReader();
    for (let size = 0; reader;) {
      const { done, value } = await reader.read().catch(() => {
        throw new RequestError(400, "malformed_request", "The body was cut short.");
      });
      if (done) return;
      if ((size += value.length) > mostBytes) throw tooLarge();
      yield value;
    }
  }
  return receive(chunks());
}

/** A file with no name, so that nobody else can read it and a crash leaves nothing behind. */
class Spool {
  size = 0;
  private file: FileHandle | undefined;

  /** False if the disk does not take it. */
  async add(chunk: Uint8Array): Promise<boolean> {
    try {
      this.file ??= await openNameless();
      const { bytesWritten } = await this.file.write(chunk, 0, chunk.length, this.size);
      if (bytesWritten < chunk.length) return false;
      this.size += bytesWritten;
      return true;
    } catch {
      return false;
    }
  }

  async empty(): Promise<Uint8Array> {
    const bytes = Buffer.alloc(this.size);
    await this.file?.read(bytes, 0, bytes.length, 0);
    this.size = 0;
    return bytes;
  }

  async close(): Promise<void> {
    await this.file?.close();
  }
}

async function openNameless(): Promise<FileHandle> {
  const { dataDir } = settings();
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const name = path.join(dataDir, `body-${randomUUID()}`);
  const file = await open(name, "wx+", 0o600);
  await unlink(name);
  return file;
}
