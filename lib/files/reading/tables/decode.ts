import { isUtf8 } from "node:buffer";
import { evidentEncoding, looksLikeText } from "../../formats/text-encoding";
import type { Decoded } from "../documents/plain-text";
import { damagedFile } from "../refusals";

export async function decode(bytes: Uint8Array): Promise<Decoded> {
  if (bytes.length > 0 && !looksLikeText(bytes)) throw damagedFile();
  const evident = evidentEncoding(bytes) ?? "utf-8";
  if (evident === "utf-8" && isUtf8(bytes)) {
    return {
      text: withoutPadding(new TextDecoder().decode(bytes)),
      encoding: evident,
      warnings: [],
    };
  }
  const { decodeVerbatim } = await import("../documents/plain-text");
  const decoded = decodeVerbatim(bytes);
  return { ...decoded, text: withoutPadding(decoded.text) };
}

/** Old programs end a file with Ctrl-Z or zeros. */
function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}
