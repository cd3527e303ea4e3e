import { isUtf8 } from "node:buffer";
import type { Warning } from "@/lib/contract/errors";
import { damagedFile } from "../refusals";
import { evidentEncoding, looksLikeText } from "../text-encoding";
import type { DocumentText } from "./document-text";

export function readPlainText(bytes: Uint8Array): DocumentText {
  return { ...decodeText(bytes), pages: null };
}

export function decodeText(
  bytes: Uint8Array,
  declared?: string,
): { text: string; warnings: Warning[] } {
  if (!looksLikeText(bytes)) throw damagedFile();
  const encoding =
    evidentEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : (declared ?? "windows-1252"));
  return { text: new TextDecoder(encoding).decode(bytes), warnings: [] };
}
