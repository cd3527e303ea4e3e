import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE, type Limits } from "@/lib/core/limits";
import { Redactor } from "@/lib/platform/egress/redactor";
import { formatOf, isTextType } from "../formats/formats";
import { mediaTypeOf } from "../formats/media-type";
import { asBuffer } from "../formats/office-container";
import { readDocument } from "./documents/read-document";
import { zipEntries } from "./zip";

interface Download {
  bytes: Uint8Array;
  contentType: string;
  secrets: string[];
  limits: Limits;
}

const WINDOW_BYTES = 8 * MEGABYTE;
/** More than the longest spelling of a secret, so that none is missed between two windows. */
const OVERLAP_BYTES = MEGABYTE / 4;

/**
 * The job that keeps a credential out of a file. Text comes back redacted, or as null if it holds
 * no secret. Any other file would be ruined by a change, so it is refused if it holds one.
 */
export async function screenDownload(download: Download): Promise<Uint8Array | null> {
  const { bytes, contentType, secrets, limits } = download;
  const redactor = new Redactor(secrets);
  const mediaType = mediaTypeOf("", null, bytes);
  const redacted = isTextType(mediaType) ? redactor.body(bytes, contentType) : bytes;
  for await (const content of contentsOf(asBuffer(redacted), mediaType, limits)) {
    if (!holdsSecret(content, redactor)) continue;
    throw new StepError(
      "credential_in_download",
      "The downloaded file holds the credential that was sent for it, so it was not kept. Have the service leave the credential out of the file.",
    );
  }
  return redacted === bytes ? null : redacted;
}

/** The bytes, what they unpack to, and the text that reading them as a document would give. */
async function* contentsOf(
  bytes: Buffer,
  mediaType: string,
  limits: Limits,
): AsyncGenerator<Buffer> {
  yield bytes;
  // What cannot be unpacked here cannot be by a reader either.
  const nothing = (): Buffer => Buffer.alloc(0);
  yield await promisify(gunzip)(bytes, { maxOutputLength: limits.unpackedBytes }).catch(nothing);
  for (const { size, chunks } of await zipEntries(bytes).catch(() => [])) {
    if (size <= limits.unpackedBytes) yield await buffer(chunks()).catch(nothing);
  }
  const format = formatOf(mediaType);
  if (!format || format === "image" || ["text", "delimited", "xlsx"].includes(format)) return;
  const document = await readDocument({ format, bytes, limits }).catch(() => null);
  yield Buffer.from(document?.text ?? "");
}

function holdsSecret(bytes: Buffer, redactor: Redactor): boolean {
  for (let start = 0; start < bytes.length; start += WINDOW_BYTES) {
    const end = start + WINDOW_BYTES + OVERLAP_BYTES;
    if (redactor.finds(bytes.toString("latin1", start, end))) return true;
  }
  return false;
}
