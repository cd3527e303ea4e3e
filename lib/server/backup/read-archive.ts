import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { openPromise, type Entry, type ZipFile } from "yauzl";
import { messageOf, StartError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import {
  damaged,
  entryOf,
  foreign,
  MANIFEST_ENTRY,
  parseManifest,
  SECRET_ENTRY,
  type Manifest,
} from "./manifest";

export interface Archive {
  file: string;
  manifest: Manifest;
  secret: string | null;
  read(name: string): Promise<Readable>;
  close(): void;
}

const ZIP_START = "PK\x03\x04";
const LONGEST_TEXT = 8 * MEGABYTE;

/** Reads the whole archive once, so that a damaged one is refused before any database is opened. */
export async function openArchive(file: string): Promise<Archive> {
  const zip = await openZip(file);
  try {
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    if (!entries.has(MANIFEST_ENTRY)) throw foreign(file, `it has no ${MANIFEST_ENTRY}`);

    const find = (name: string): Entry => {
      const entry = entries.get(name);
      if (!entry) throw damaged(file, `it lacks ${name}`);
      return entry;
    };
    const manifest = parseManifest(file, await readText(zip, find(MANIFEST_ENTRY)));
    for (const table of manifest.tables) await verify(zip, find(entryOf(table)), table.sha256);
    return {
      file,
      manifest,
      secret: manifest.has_secret ? (await readText(zip, find(SECRET_ENTRY))).trim() : null,
      read: (name) => zip.openReadStreamPromise(find(name)),
      close: () => zip.close(),
    };
  } catch (error) {
    zip.close();
    throw error instanceof StartError ? error : damaged(file, messageOf(error));
  }
}

async function openZip(file: string): Promise<ZipFile> {
  const start = await readStart(file);
  if (start === "") throw foreign(file, "it is empty");
  if (!ZIP_START.startsWith(start)) throw foreign(file, "it is not a zip file");
  try {
    return await openPromise(file, { autoClose: false });
  } catch {
    throw damaged(file, "it does not end as a zip does, so it was cut short or altered");
  }
}

async function readStart(file: string): Promise<string> {
  try {
    if (!(await stat(file)).isFile()) throw new Error("it is not a file");
    return (await buffer(createReadStream(file, { end: ZIP_START.length - 1 }))).toString("latin1");
  } catch (error) {
    throw new StartError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

async function readText(zip: ZipFile, entry: Entry): Promise<string> {
  if (entry.uncompressedSize > LONGEST_TEXT) throw new Error(`${entry.fileName} is too long`);
  const chunks: Buffer[] = [];
  await unpack(zip, entry, (chunk) => chunks.push(chunk));
  const bytes = Buffer.concat(chunks);
  if (crc32(bytes) !== entry.crc32) throw mismatch(entry);
  return bytes.toString();
}

async function verify(zip: ZipFile, entry: Entry, sha256: string): Promise<void> {
  const hash = createHash("sha256");
  await unpack(zip, entry, (chunk) => hash.update(chunk));
  if (hash.digest("hex") !== sha256) throw mismatch(entry);
}

async function unpack(zip: ZipFile, entry: Entry, take: (chunk: Buffer) => void): Promise<void> {
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) take(chunk as Buffer);
  } catch (error) {
    throw new Error(`${entry.fileName} cannot be unpacked (${messageOf(error)})`);
  }
}

function mismatch(entry: Entry): Error {
  return new Error(`${entry.fileName} does not match its checksum`);
}
