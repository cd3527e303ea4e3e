import { isUtf8 } from "node:buffer";
import type { Warning } from "@/lib/contract/errors";
import { damagedFile } from "../refusals";
import { evidentEncoding, looksLikeText } from "../text-encoding";

interface Decoded {
  text: string;
  encoding: string;
  warnings: Warning[];
}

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
  const { decodeText } = await import("../documents/plain-text");
  const { text, warnings } = decodeText(bytes);
  const guess = warnings.find(({ code }) => code === "encoding_guessed");
  const encoding = /read as ([\w-]+)/.exec(guess?.message ?? "")?.[1] ?? evident;
  return { text: withoutPadding(text), encoding, warnings };
}

/** Old programs end a file with Ctrl-Z or zeros. */
function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === "\x1a") end--;
  return text.slice(0, end);
}
