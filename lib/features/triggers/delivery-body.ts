import { Readable } from "node:stream";
import { Busboy, type BusboyInstance } from "@fastify/busboy";
import { messageOf, RequestError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { nestsDeeperThan, overLimit, type Limits } from "@/lib/core/limits";
import { decodeText } from "@/lib/core/workflow/decode-text";
import { ENVELOPE_BYTES, unescapeName } from "@/lib/files/stored/multipart";
import type { Upload } from "@/lib/files/stored/upload";
import { settings } from "@/lib/platform/settings/settings";

const MOST_FIELDS = 1000;
const MOST_FILES = 50;

export interface Form {
  fields: [name: string, text: string][];
  files: [name: string, file: Upload][];
}

export function tooLarge(limit: keyof Limits): RequestError {
  return overLimit("The delivery", settings().limits, limit);
}

function tooMany(): RequestError {
  const message = `The form has more than ${MOST_FIELDS} fields or ${MOST_FILES} files.`;
  return new RequestError(413, "limit_exceeded", message);
}

function isMultipart(type: string): boolean {
  return /^multipart\/form-data/i.test(type);
}

/** The body as it was sent, which is what is signed. Stops at the first byte past the limit. */
export async function readRawBody({ headers, body }: Request): Promise<Buffer[]> {
  if (/gzip|deflate|br|zstd|compress/i.test(headers.get("content-encoding") ?? "")) {
    const message = "The body is compressed. Send it as it is, with no Content-Encoding.";
    throw new RequestError(400, "malformed_request", message);
  }
  const limit = isMultipart(headers.get("content-type") ?? "") ? "fileBytes" : "payloadBytes";
  let room = settings().limits[limit] + (limit === "fileBytes" ? ENVELOPE_BYTES : 0);
  if (Number(headers.get("content-length")) > room) throw tooLarge(limit);
  const reader = body?.getReader();
  const chunks: Buffer[] = [];
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new RequestError(400, "malformed_request", "The body was cut short.");
    });
    if (done) break;
    if ((room -= value.length) < 0) throw tooLarge(limit);
    chunks.push(Buffer.from(value.buffer, value.byteOffset, value.length));
  }
  return chunks;
}

export async function parseBody(type: string, raw: Buffer[]): Promise<Form | { json: Json }> {
  if (isMultipart(type)) return parseMultipart(type, raw);
  const text = decodeText(Buffer.concat(raw));
  // `curl -d` calls whatever it sends a form.
  const isForm = /^application\/x-www-form-urlencoded/i.test(type) && !/^\s*\{/.test(text);
  if (!isForm) return { json: parseJson(text) };
  if (text.split("&", MOST_FIELDS + 1).length > MOST_FIELDS) throw tooMany();
  return { fields: [...new URLSearchParams(text)], files: [] };
}

/** No text reads as `{}`. */
export function parseJson(text: string): Json {
  if (nestsDeeperThan(text, settings().limits.jsonDepth)) throw tooLarge("jsonDepth");
  try {
    return text.trim() === "" ? {} : parseExactly(text);
  } catch (error) {
    const message = `The body is neither a form nor valid JSON: ${messageOf(error)}`;
    throw new RequestError(400, "malformed_json", message);
  }
}

function parserFor(type: string): BusboyInstance {
  const { fileBytes: fileSize, payloadBytes: fieldSize } = settings().limits;
  const limits = { fileSize, fieldSize, fields: MOST_FIELDS, files: MOST_FILES };
  try {
    return new Busboy({ headers: { "content-type": type }, limits });
  } catch {
    throw new RequestError(400, "malformed_form", "The Content-Type names no boundary.");
  }
}

function parseMultipart(type: string, raw: Buffer[]): Promise<Form> {
  const parser = parserFor(type);
  const source = Readable.from(raw);
  return new Promise((resolve, reject) => {
    const form: Form = { fields: [], files: [] };
    const refuse = (error: RequestError): void => {
      source.unpipe(parser);
      reject(error);
    };
    const broken = (): void =>
      refuse(new RequestError(400, "malformed_form", "The form is cut short or broken."));

    parser.on("field", (name, text, _isNameCut, isCut) => {
      if (isCut) refuse(tooLarge("payloadBytes"));
      else form.fields.push([name ?? "", text]);
    });
    parser.on("file", (field, stream, name, _encoding, declaredType) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk));
      stream.on("limit", () => refuse(tooLarge("fileBytes"))).on("error", broken);
      stream.on("end", () => {
        const bytes = Buffer.concat(chunks);
        const file = { name: unescapeName(name ?? ""), declaredType, bytes, fields: {} };
        // A browser sends a part without name or content for a picker that was left empty.
        if (name || bytes.length > 0) form.files.push([field ?? "", file]);
      });
    });
    parser.on("fieldsLimit", () => refuse(tooMany())).on("filesLimit", () => refuse(tooMany()));
    parser.on("error", broken).on("finish", () => resolve(form));
    if (raw.length === 0) broken();
    else source.pipe(parser);
  });
}
