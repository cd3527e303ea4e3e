import type { DocumentText } from "./document-text";
import { htmlText } from "./html-text";
import { decodeText } from "./plain-text";

export function readHtml(bytes: Uint8Array): DocumentText {
  const head = Buffer.from(bytes.subarray(0, 2048)).toString("latin1");
  const declared = /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(head)?.[1];
  const { text, warnings } = decodeText(bytes, declared);
  return { text: htmlText(text), pages: null, warnings };
}
