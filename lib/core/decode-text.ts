// Bytes become text here, by the Encoding Standard. Node's own decoder does not follow it in every
// version: it reads Windows-1252 as Latin-1, which loses the euro sign and curly quotes.
import * as standard from "@exodus/bytes/encoding.js";
import { RequestError } from "./errors";

export function charsetOf(contentType: string): string | undefined {
  return /charset="?([\w-]+)/i.exec(contentType)?.[1];
}

/** A byte order mark outranks the charset, and a name that is no charset counts as none. */
export function encodingOf(bytes: Uint8Array, charset = ""): string {
  return standard.getBOMEncoding(bytes) ?? standard.normalizeEncoding(charset) ?? "utf-8";
}

/** A byte that is not valid becomes U+FFFD. */
export function decodeText(bytes: Uint8Array, charset?: string): string {
  return standard.legacyHookDecode(bytes, encodingOf(bytes, charset));
}

/** The same for what is sent to us, where a byte that is not valid is refused. */
export function decodeExactly(bytes: Uint8Array, charset?: string): string {
  const encoding = encodingOf(bytes, charset);
  try {
    return new standard.TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const [readable = ""] = decodeText(bytes, charset).split("\uFFFD", 1);
    const message = `Line ${readable.split("\n").length} is not ${encoding.toUpperCase()} text. Save the file as UTF-8.`;
    throw new RequestError(400, "invalid_encoding", message);
  }
}
