import { createHash, randomBytes } from "node:crypto";
import { createWriteStream, statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { StartError } from "@/lib/core/errors";

/** Gives the SHA-256 of what it added. One entry at a time. */
export type AddEntry = (name: string, content: Readable) => Promise<string>;

export interface Destination {
  file: string;
  replace?: boolean;
}

const PRIVATE = 0o600;
const ENTRY_OPTIONS = { mode: 0o100000 | PRIVATE, compressionLevel: 3 };

export function checkDestination({ file, replace }: Destination): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (file === "-" || (stats && !stats.isFile())) {
    throw new StartError(`${file} is not a file. Name one to write, such as backup.zip.`);
  }
  if (stats && !replace) throw new StartError(`${file} exists. Add --replace to overwrite it.`);
}

/** Writes a zip that only its owner can read. It appears whole, and on the disk, or not at all. */
export async function writeArchive<Result>(
  destination: Destination,
  fill: (add: AddEntry) => Promise<Result>,
): Promise<Result> {
  const partial = `${destination.file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    await (await open(partial, "wx", PRIVATE)).close();
    const zip = new ZipFile();
    const output = createWriteStream(partial, { flags: "r+", flush: true });
    zip.on("error", (error: Error) => output.destroy(error));
    const [result] = await Promise.all([
      fill((name, content) => addEntry(zip, name, content)).then(
        (filled) => {
          zip.end();
          return filled;
        },
        (error: Error) => {
          output.destroy(error);
          throw error;
        },
      ),
      pipeline(zip.outputStream, output),
    ]);
    checkDestination(destination);
    await rename(partial, destination.file);
    return result;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw isFileError(error) ? cannotWrite(destination.file, error) : error;
  }
}

async function addEntry(zip: ZipFile, name: string, content: Readable): Promise<string> {
  const hash = createHash("sha256");
  const entry = new PassThrough();
  zip.addReadStream(entry, name, ENTRY_OPTIONS);
  await pipeline(
    content,
    async function* (chunks: AsyncIterable<Buffer | string>) {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    },
    entry,
  );
  return hash.digest("hex");
}

/** A lost database connection has a `syscall` too. */
function isFileError(error: unknown): error is Error {
  if (!(error instanceof Error && "syscall" in error && "code" in error)) return false;
  return !["ECONNRESET", "EPIPE", "ETIMEDOUT"].includes(String(error.code));
}

function cannotWrite(file: string, error: Error): StartError {
  // Node's message ends with the name of the partial file.
  return new StartError(`Cannot write ${file}: ${error.message.replace(/, \w+( '.*)?$/, "")}.`);
}
