import { charsetOf, decodeText } from "@/lib/core/decode-text";
import type { Json } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";

/** Parsed if it is JSON, text otherwise, and null if there is none. */
export function parseBody(bytes: Uint8Array, contentType: string): Json {
  if (bytes.length === 0) return null;
  const text = decodeText(bytes, charsetOf(contentType));
  const value = /[/+]json\s*(;|$)/i.test(contentType) ? tryJson(text) : undefined;
  return value === undefined ? text : value;
}
