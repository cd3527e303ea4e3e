import { Mime } from "mime";
import otherTypes from "mime/types/other.js";
import standardTypes from "mime/types/standard.js";
import { decodeText } from "@/lib/core/decode-text";
import { DOCX, formatOf, isTextType, MAIL, ODS, ODT, PDF, PPTX, XLS, XLSX } from "./formats";
import { asBuffer, oleKindOf } from "./office-container";

const UNKNOWN = "application/octet-stream";
const ZIP = "application/zip";
const DOC = "application/msword";
const HEAD_BYTES = 1024;
const MAIL_START =
  /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?(?:Received|Return-Path|Message-ID|MIME-Version):/i;

/** Matched against the first bytes, read as Latin-1. */
const SIGNATURES: [RegExp, string][] = [
  [/^(\xef\xbb\xbf)?\s*%PDF-\d/, PDF],
  [/^\x89PNG\r\n/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^(II\*\0|MM\0\*)/, "image/tiff"],
  [/^\0.{3}ftyp(hei[cx]|mif1)/s, "image/heic"],
  [/^\0.{3}ftypavif/s, "image/avif"],
  [/^\{\\rtf/, "application/rtf"],
];

const OWN_EXTENSIONS = {
  "text/tab-separated-values": ["tsv", "tab"],
  "application/x-ndjson": ["jsonl"],
  "application/yaml": ["yaml", "yml"],
  [XLSX]: ["xlsx", "xlsm"],
};
const EXTENSIONS = new Mime(standardTypes, otherTypes).define(OWN_EXTENSIONS, true);

/** What a file is: by its content, then by its extension, and only then by what its sender said. */
export function mediaTypeOf(name: string, declared: string | null, bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  const head = buffer.toString("latin1", 0, HEAD_BYTES);
  const signed = SIGNATURES.find(([signature]) => signature.test(head));
  if (signed) return signed[1];
  const claimed =
    EXTENSIONS.getType(/\.(?!bin$)(\w+)$/i.exec(name)?.[1] ?? "") ?? essenceOf(declared);
  if (head.startsWith("PK\x03\x04")) return zipType(buffer, claimed);
  const oleKind = oleKindOf(bytes);
  if (oleKind === "doc") return DOC;
  if (oleKind === "xls") return XLS;
  if (oleKind === "encrypted") return [DOCX, XLSX, PPTX].includes(claimed) ? claimed : UNKNOWN;
  if (looksLikeText(bytes)) return textType(head, claimed);
  // A model's service refuses the whole request over one image that is none.
  return formatOf(claimed) === "image" ? UNKNOWN : claimed;
}

/** Text may hold a stray control character, and zeros as padding or in UTF-16. Other files are full of them. */
export function looksLikeText(bytes: Uint8Array): boolean {
  const start = decodeText(bytes.subarray(0, 4 * HEAD_BYTES));
  const text = start.replace(/\0+$|(?<=[^\0])\0/g, "");
  const controls = text.match(/[^\t-\r -\uffff]/g)?.filter((it) => it !== "\x1b").length ?? 0;
  return text.length > controls && controls <= Math.max(text.length / 25, 2);
}

/** With its dot. Empty for a type that has no usual one. */
export function extensionOf(mediaType: string): string {
  const extension = mediaType === UNKNOWN ? null : EXTENSIONS.getExtension(mediaType);
  return extension ? `.${extension}` : "";
}

function essenceOf(declared: string | null): string {
  const essence = /^\s*([\w.+-]{1,60}\/[\w.+-]{1,120})\s*(;|$)/.exec(declared ?? "")?.[1];
  return essence?.toLowerCase() ?? UNKNOWN;
}

function zipType(zip: Buffer, claimed: string): string {
  // Names are stored unpacked, each after the 46 bytes of its entry in the directory.
  const holds = (name: string): boolean => {
    const entry = zip.lastIndexOf(name) - 46;
    return entry >= 0 && zip.toString("latin1", entry, entry + 4) === "PK\x01\x02";
  };
  if (holds("word/document.xml")) return DOCX;
  if (holds("xl/workbook.xml")) return XLSX;
  if (holds("ppt/presentation.xml")) return PPTX;
  // An OpenDocument file begins with its type, unpacked.
  const opening = zip.toString("latin1", 0, HEAD_BYTES);
  const declared = [ODS, ODT].find((type) => opening.includes(`mimetype${type}`));
  if (declared) return declared;
  return claimed.startsWith("application/vnd.") && claimed !== XLS ? claimed : ZIP;
}

function textType(head: string, claimed: string): string {
  if (isTextType(claimed) || claimed === "image/svg+xml" || claimed === PDF) return claimed;
  if (claimed === MAIL || MAIL_START.test(head)) return MAIL;
  if (/^[^<]{0,8}<(!doctype html|html|table)\b/i.test(head)) return "text/html";
  // Browsers on Windows call CSV this, and many programs export delimited text as ".xls".
  if (claimed === XLS) return head.includes("<?xml") ? "application/xml" : "text/csv";
  return claimed === DOCX || claimed === XLSX ? claimed : "text/plain";
}
