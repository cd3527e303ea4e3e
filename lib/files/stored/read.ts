// What a stored file says. Nothing here checks who is asking.
import { failureOf, type Warning } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { MEGABYTE } from "@/lib/core/limits";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { withClaim } from "@/lib/platform/in-flight/budget";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import { formatOf, type Format } from "../formats/formats";
import { oleKindOf } from "../formats/office-container";
import { READER_VERSION, type Reading } from "../reading/reading";
import { emptyFile, oleRefusal, unsupportedFile } from "../reading/refusals";
import { withScans } from "../reading/with-scans";
import { readTables } from "./query";
import { fileBytes } from "./store";

const MOST_SCANNED_PAGES = 20;
export const DOCUMENT_BOUNDS = { timeoutMs: 120_000, memoryBytes: 1536 * MEGABYTE };
/** A calmer moment or a raised limit may cure these, so they are not remembered. */
const PASSING_FAULTS = ["job_timeout", "job_crashed", "file_too_large"];
const LARGEST_INTEGER = 2 ** 31 - 1;

const underWay = new Map<string, Promise<Reading>>();

/** Reads a file once, however many ask. A file that cannot be read is `unreadable`, not an error. */
export function readingOf(file: FileValue): Promise<Reading> {
  const reading =
    underWay.get(file.id) ?? recallOrRead(file).finally(() => underWay.delete(file.id));
  underWay.set(file.id, reading);
  return reading;
}

/** A document's text, or its start. Empty for any other file. */
export async function textOf(file: FileValue, maxCharacters = Infinity): Promise<string> {
  if ((await readingOf(file)).kind !== "document") return "";
  const length = Math.min(Math.floor(maxCharacters), LARGEST_INTEGER);
  const [row] = await prisma().$queryRaw<{ text: string | null }[]>`
    SELECT left(text, ${length}::int) AS text FROM files WHERE id = ${file.id}`;
  // PostgreSQL counts an emoji as one character, and JavaScript as two.
  const text = row?.text ?? "";
  const end = /[\ud800-\udbff]/.test(text.charAt(length - 1)) ? length - 1 : length;
  return text.slice(0, end);
}

async function recallOrRead(file: FileValue): Promise<Reading> {
  const where = { id: file.id };
  const row = await prisma().file.findUnique({ where, select: { reading: true, projectId: true } });
  if (!row)
    return unreadable({
      code: "unknown_file",
      message: "The file has been deleted. Attach it again.",
    });
  const { version, ...stored } = (row.reading ?? {}) as { version?: number };
  if (version === READER_VERSION) return stored as Reading;
  const { reading, text } = await read(file, row.projectId).catch((error: unknown) => ({
    reading: unreadable(failureOf(error)),
    text: undefined,
  }));
  if (reading.kind === "unreadable" && PASSING_FAULTS.includes(reading.error.code)) return reading;
  const data = {
    reading: { ...reading, version: READER_VERSION } as unknown as Prisma.InputJsonObject,
    text,
  };
  await prisma().file.updateMany({ where, data });
  return reading;
}

async function read(
  file: FileValue,
  projectId: string,
): Promise<{ reading: Reading; text?: string }> {
  if (file.size === 0) throw emptyFile();
  const format = formatOf(file.media_type);
  if (format === "image") return { reading: { kind: "image", warnings: [] } };
  if (format === "delimited" || format === "xlsx")
    return { reading: { kind: "table", ...(await readTables(file)) } };
  // A claim of its own, as any number of runs and requests may be waiting for this reading.
  return withClaim("readings of files", async (claim) => {
    await claim.take(file.size);
    return readBytes(file, projectId, format, await fileBytes(file.id));
  });
}

async function readBytes(
  file: FileValue,
  projectId: string,
  format: Exclude<Format, "image" | "delimited" | "xlsx"> | null,
  bytes: Buffer,
): Promise<{ reading: Reading; text?: string }> {
  if (!format) {
    const oleKind = oleKindOf(bytes);
    throw oleKind ? oleRefusal(oleKind) : unsupportedFile(file.media_type);
  }
  const input = { format, bytes, limits: settings().limits };
  const {
    text,
    pages = null,
    warnings,
  } = await withScans(
    { projectId, format, mediaType: file.media_type, bytes, mostPages: MOST_SCANNED_PAGES },
    (scans) => offload("readDocument", { ...input, scans }, DOCUMENT_BOUNDS),
  );
  return { reading: { kind: "document", pages, characters: text.length, warnings }, text };
}

function unreadable(failure: Warning): Reading {
  return { kind: "unreadable", error: explainedFailure(failure), warnings: [] };
}

export function explainedFailure({ code, message }: Warning): Warning {
  const wayOut = code === "job_crashed" ? "Try again." : "Split it into smaller files.";
  const explained = code.startsWith("job_")
    ? `The file could not be read. ${message} ${wayOut}`
    : message;
  return { code, message: explained };
}
