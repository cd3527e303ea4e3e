import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";
import type { Warning } from "@/lib/core/errors";
import { asBuffer } from "../../formats/office-container";
import { evidentEncoding, looksLikeText } from "../../formats/text-encoding";
import { damagedFile } from "../refusals";
import type { DocumentText } from "./document-text";

export interface Decoded {
  text: string;
  encoding: string;
  warnings: Warning[];
}

const SAMPLE_BYTES = 64 * 1024;
const WESTERN = "windows-1252";
const OTHER_LATIN = /^(windows-125[04]|ISO-8859-[29])$/;
/** Below this many letters outside ASCII, one Latin code page cannot be told from another. */
const TELLING_LETTERS = 10;
const WAY_OUT = "save the file as UTF-8 and attach it again.";

export function readPlainText(bytes: Uint8Array): DocumentText {
  const { text, warnings } = decodeText(bytes);
  return { text, pages: null, warnings };
}

/** Line ends become `\n`. `declared` counts only where the bytes themselves leave a doubt. */
export function decodeText(bytes: Uint8Array, declared = ""): Decoded {
  const decoded = decodeVerbatim(bytes, declared);
  return { ...decoded, text: decoded.text.replace(/\r\n?/g, "\n") };
}

/** Line ends stay as they are, since in a CSV they may be part of a value. */
export function decodeVerbatim(bytes: Uint8Array, declared = ""): Decoded {
  if (!looksLikeText(bytes)) throw damagedFile();
  const buffer = asBuffer(bytes);
  const known =
    evidentEncoding(bytes) ?? (isMostlyUtf8(buffer) ? "utf-8" : legacyEncoding(declared));
  const encoding = known ?? guessEncoding(buffer);
  // Node's own decoder reads Windows-1252 as Latin-1 in some versions, which loses the euro sign.
  const text = iconv.decode(buffer, encoding);
  const warnings: Warning[] = [];
  if (!known) {
    const message = `The file names no encoding, and was read as ${encoding}. If letters look wrong, ${WAY_OUT}`;
    warnings.push({ code: "encoding_guessed", message });
  } else if (text.includes("\ufffd") && !isUtf8(bytes)) {
    const message = `Some bytes are not valid ${encoding}, and were read as \ufffd. To mend that, ${WAY_OUT}`;
    warnings.push({ code: "invalid_characters", message });
  }
  return { text, encoding, warnings };
}

/** One broken character must not turn all the others into nonsense. */
function isMostlyUtf8(buffer: Buffer): boolean {
  if (isUtf8(buffer)) return true;
  const others = sampleOf(buffer)
    .toString()
    .replace(/\p{ASCII}+/gu, "");
  return others.replaceAll("\ufffd", "").length > others.length * 0.6;
}

function legacyEncoding(label: string): string | null {
  if (/^(iso-?8859-1|latin-?1|(us-)?ascii)$/i.test(label)) return WESTERN;
  return !/^utf/i.test(label) && iconv.encodingExists(label) ? label : null;
}

function guessEncoding(buffer: Buffer): string {
  const sample = sampleOf(buffer);
  const runs = sample.toString("latin1").match(/[\x80-\xff]+/g) ?? [];
  const letters = runs.join("").length;
  const names = analyse(sample)
    .map(({ name }): string => name)
    .filter((name) => legacyEncoding(name) && name !== "ASCII");
  const best = legacyEncoding(names[0] ?? "") ?? WESTERN;
  if (letters < TELLING_LETTERS) return WESTERN;
  // Accents stand alone among ASCII letters, where other scripts fill whole words.
  return letters > 1.5 * runs.length || OTHER_LATIN.test(best) ? best : WESTERN;
}

/** From shortly before the first byte that is not ASCII. */
function sampleOf(buffer: Buffer): Buffer {
  const start = Math.max(buffer.findIndex((byte) => byte > 127) - 1024, 0);
  return buffer.subarray(start, start + SAMPLE_BYTES);
}
