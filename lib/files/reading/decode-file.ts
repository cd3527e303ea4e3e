import { isUtf8 } from "node:buffer";
import { chardet } from "jschardet";
import { decodeText } from "@/lib/core/decode-text";
import type { Warning } from "@/lib/core/errors";
import { looksLikeText } from "../formats/media-type";
import type { DocumentText } from "./reading";
import { damagedFile } from "./refusals";

/** The detector's names for the encodings that it chooses among, and the Encoding Standard's. */
const ENCODINGS: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16le",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  cp1250: "windows-1250",
  cp1251: "windows-1251",
  cp1253: "windows-1253",
  cp1254: "windows-1254",
  cp1255: "windows-1255",
  cp1256: "windows-1256",
  "koi8-r": "koi8-r",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp949: "euc-kr",
};
const DETECTION = { includeEncodings: Object.keys(ENCODINGS), compatNames: false };
const WAY_OUT = "save the file as UTF-8 and attach it again.";

/** With few accents to go by, the detector rates Windows-1250 like the far commoner 1252. */
function likelihood(guess: { encoding: string | null; confidence: number }): number {
  return guess.encoding === "cp1250" ? guess.confidence / 2 : guess.confidence;
}

/** One bad byte makes the detector rule UTF-8 out, though text in a code page seldom spells a valid sequence. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = decodeText(bytes).replace(/[^\x80-\uffff]+/g, "");
  const valid = beyondAscii.replaceAll("\ufffd", "").length;
  return valid > 0 && valid * 2 >= beyondAscii.length;
}

/** The text of a file, which comes with no charset. Its line ends stay as they are. */
export function decodeFile(bytes: Uint8Array): DocumentText & { encoding: string } {
  if (!looksLikeText(bytes)) throw damagedFile();
  const [detected] = chardet
    .detectAll(bytes, { ...DETECTION, maxBytes: bytes.length })
    .sort((one, other) => likelihood(other) - likelihood(one));
  const guess = ENCODINGS[detected?.encoding ?? ""] ?? "utf-8";
  const encoding = !guess.startsWith("utf") && isDamagedUtf8(bytes) ? "utf-8" : guess;
  // Old programs end a file with Ctrl-Z or zeros.
  const text = decodeText(bytes, encoding).replaceAll("\0", "").replaceAll("\x1a", "");
  const warnings: Warning[] = [];
  if (!encoding.startsWith("utf") && detected?.mimeType === "text/plain") {
    const message = `The file names no encoding, and was read as ${encoding}. If letters look wrong, ${WAY_OUT}`;
    warnings.push({ code: "encoding_guessed", message });
  } else if (text.includes("\ufffd") && !isUtf8(bytes)) {
    const message = `Some bytes are not valid ${encoding}, and were read as \ufffd. To mend that, ${WAY_OUT}`;
    warnings.push({ code: "invalid_characters", message });
  }
  return { text, encoding, warnings };
}
