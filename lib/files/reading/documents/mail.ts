import { TextDecoder } from "@exodus/bytes/encoding.js";
import PostalMime, { type Address, type Attachment } from "postal-mime";
import { failureOf, type Warning } from "@/lib/core/errors";
import { mediaTypeOf } from "../../formats/media-type";
import type { DocumentText } from "../reading";
import { htmlText } from "./html-text";

type ReadAttachment = (mediaType: string, bytes: Uint8Array) => Promise<DocumentText>;

// The parser takes the global decoder, which in Node 20 misreads Windows-1252. Only jobs load this.
Object.assign(globalThis, { TextDecoder });

/** The headers that a mail program shows, the body, and then the text of each attachment. */
export async function readMail(bytes: Uint8Array, read: ReadAttachment): Promise<DocumentText> {
  const mail = await PostalMime.parse(bytes);
  const headers = Object.entries({
    From: listed(mail.from && [mail.from]),
    To: listed(mail.to),
    Cc: listed(mail.cc),
    Bcc: listed(mail.bcc),
    "Reply-To": listed(mail.replyTo),
    Date: mail.headers.find(({ key }) => key === "date")?.value,
    Subject: mail.subject,
  }).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const sections = [headers.join("\n"), htmlText(mail.html ?? "") || mail.text?.trim()];
  const warnings: Warning[] = [];
  for (const { filename, mimeType, content } of mail.attachments.filter(
    (it) => !isPartOfBody(it),
  )) {
    const [name, attached] = [filename ?? mimeType, new Uint8Array(content as ArrayBuffer)];
    const document = await read(mediaTypeOf(filename ?? "", mimeType, attached), attached).catch(
      (error: unknown) => ({ text: "(not read)", warnings: [failureOf(error)] }),
    );
    sections.push(`# Attachment: ${name}`, document.text);
    for (const { code, message } of document.warnings) {
      warnings.push({ code, message: `Attachment ${JSON.stringify(name)}: ${message}` });
    }
  }
  return { text: sections.filter(Boolean).join("\n\n"), warnings };
}

/** The logo in a signature is, like a picture in any other document. */
export function isPartOfBody({ related, mimeType }: Attachment): boolean {
  return related === true && mimeType.startsWith("image/");
}

function listed(addresses: Address[] = []): string {
  return addresses
    .flatMap((address) => address.group ?? [address])
    .map(({ name, address }) => (name ? `${name} <${address}>` : address))
    .join(", ");
}
