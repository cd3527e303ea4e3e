import { charsetOf, decodeExactly } from "@/lib/core/decode-text";
import { messageOf, RequestError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { nestsDeeperThan, overLimit, type Limits } from "@/lib/core/limits";
import { ENVELOPE_BYTES, readForm, type Form, type FormRules } from "@/lib/files/stored/multipart";
import { receiveRequest } from "@/lib/platform/in-flight/receive";
import { settings } from "@/lib/platform/settings/settings";

const MOST_FIELDS = 1000;
const MOST_FILES = 50;
const FORM_RULES: FormRules = {
  most: { fields: MOST_FIELDS, files: MOST_FILES },
  tooMany,
  tooLarge,
  malformed: (fault) => new RequestError(400, "malformed_form", fault),
};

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
export async function readRawBody(request: Request): Promise<Buffer[]> {
  const { headers } = request;
  if (/gzip|deflate|br|zstd|compress/i.test(headers.get("content-encoding") ?? "")) {
    const message = "The body is compressed. Send it as it is, with no Content-Encoding.";
    throw new RequestError(400, "malformed_request", message);
  }
  const limit = isMultipart(headers.get("content-type") ?? "") ? "fileBytes" : "payloadBytes";
  const most = settings().limits[limit] + (limit === "fileBytes" ? ENVELOPE_BYTES : 0);
  const chunks = await receiveRequest(request, most, () => tooLarge(limit));
  return chunks.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length));
}

export async function parseBody(type: string, raw: Buffer[]): Promise<Form | { json: Json }> {
  if (isMultipart(type)) return readForm(type, raw, FORM_RULES);
  const charset = charsetOf(type);
  const text = decodeExactly(Buffer.concat(raw), charset);
  // `curl -d` calls whatever it sends a form.
  const isForm = /^application\/x-www-form-urlencoded/i.test(type) && !/^\s*\{/.test(text);
  if (!isForm) return { json: parseJson(text) };
  if (text.split("&", MOST_FIELDS + 1).length > MOST_FIELDS) throw tooMany();
  // Escapes stand for bytes in the form's charset, which URLSearchParams takes for UTF-8.
  const inUtf8 = text.replace(/[^&=+\x80-\uffff]+/g, (written) => {
    if (!written.includes("%")) return written;
    const bytes = Buffer.from(written.replace(/%[\da-f]{2}/gi, unescape), "latin1");
    return encodeURIComponent(decodeExactly(bytes, charset));
  });
  return { fields: [...new URLSearchParams(inUtf8)], files: [] };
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
