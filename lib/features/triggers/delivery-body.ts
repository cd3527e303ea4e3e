import { charsetOf, decodeExactly, decodeText } from "@/lib/core/decode-text";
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

/** What is neither JSON nor a form. Start's fields decide how it is read. */
export interface OtherBody {
  type: string;
  bytes: Buffer<ArrayBuffer>;
}

export type DeliveryBody = Form | { json: Json } | OtherBody;

const JSON_TYPE = /^[^;]*[/+]json\s*(;|$)/i;
const FORM_TYPE = /^application\/x-www-form-urlencoded/i;
/** What clients call a body when nobody has told them its type. */
const PLAIN_TYPE = /^(text\/plain|$)/i;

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

function mayBeFile(type: string): boolean {
  return ![JSON_TYPE, FORM_TYPE, PLAIN_TYPE].some((it) => it.test(type));
}

/** The body as it was sent, which is what is signed. Stops at the first byte past the limit. */
export async function readRawBody(request: Request, { takesFile = true } = {}): Promise<Buffer[]> {
  const { headers } = request;
  if (/gzip|deflate|br|zstd|compress/i.test(headers.get("content-encoding") ?? "")) {
    const message = "The body is compressed. Send it as it is, with no Content-Encoding.";
    throw new RequestError(400, "malformed_request", message);
  }
  const type = headers.get("content-type") ?? "";
  const limit = takesFile && mayBeFile(type) ? "fileBytes" : "payloadBytes";
  const most = settings().limits[limit] + (isMultipart(type) ? ENVELOPE_BYTES : 0);
  const chunks = await receiveRequest(request, most, () => tooLarge(limit));
  return chunks.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length));
}

export async function parseBody(type: string, raw: Buffer[]): Promise<DeliveryBody> {
  if (isMultipart(type)) return readForm(type, raw, FORM_RULES);
  const charset = charsetOf(type);
  const bytes = Buffer.concat(raw);
  const start = decodeText(bytes.subarray(0, 1024), charset).trimStart();
  // `curl -d` calls whatever it sends a form.
  const isForm = FORM_TYPE.test(type) && !/^[[{<]/.test(start);
  const isJson =
    JSON_TYPE.test(type) || bytes.length === 0 || (!mayBeFile(type) && start[0] === "{");
  if (!isForm && !isJson) return { type, bytes };
  const text = decodeExactly(bytes, charset);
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
