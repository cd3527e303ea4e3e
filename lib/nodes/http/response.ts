import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { declaredCharset } from "@/lib/platform/egress/charset";

/** Parsed if it is JSON, text otherwise, and null if there is none. */
export function parseBody(bytes: Uint8Array, contentType: string): Json {
  if (bytes.length === 0) return null;
  const text = decode(bytes, contentType);
  if (!/[/+]json\s*(;|$)/i.test(contentType)) return text;
  try {
    return parseExactly(text);
  } catch {
    return text;
  }
}

function decode(bytes: Uint8Array, contentType: string): string {
  try {
    return new TextDecoder(declaredCharset(bytes, contentType), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
