import { createHash } from "node:crypto";
import PostalMime, { type Address } from "postal-mime";
import { messageOf, StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import { Redactor } from "@/lib/platform/egress/redactor";
import { htmlText } from "./html-text";
import { isPartOfBody } from "./mail";

const MOST_HEADERS = 100;
const LONGEST_HEADER = 2000;

export interface SplitMail {
  fields: Record<string, string>;
  /** The first of each name, which is the one that the nearest server wrote. */
  headers: Record<string, string>;
  files: { name: string; declaredType: string; bytes: Uint8Array<ArrayBuffer> }[];
  /** The same for two copies of one message. Null if it has no Message-ID. */
  digest: string | null;
}

/** A job. It takes `secrets` out of the texts. */
export async function splitMail(input: {
  bytes: Uint8Array;
  secrets: string[];
}): Promise<SplitMail> {
  const mail = await PostalMime.parse(input.bytes).catch((error: unknown) => {
    throw new StepError("file_unreadable", `It could not be read: ${messageOf(error)}`);
  });
  const from = addressesOf(mail.from && [mail.from]);
  const { subject = "", html = "", date = "", messageId = "" } = mail;
  const text = mail.text?.trim() || htmlText(html);
  const fields = {
    ...{
      from,
      from_name: mail.from?.name ?? "",
      to: addressesOf(mail.to),
      cc: addressesOf(mail.cc),
    },
    ...{ reply_to: addressesOf(mail.replyTo) || from, subject, date, message_id: messageId },
    ...{ text, html, message: `${subject}\n\n${text}`.trim() || "(empty)" },
  };
  const files = mail.attachments
    .filter((attachment) => !isPartOfBody(attachment))
    .map(({ filename, mimeType, content }) => ({
      name: filename ?? "attachment",
      declaredType: mimeType,
      bytes: new Uint8Array(content as ArrayBuffer),
    }));
  // A sender may give two messages one id, so the content counts too.
  const hash = createHash("sha256").update(JSON.stringify(fields));
  for (const { bytes } of files) hash.update(bytes);

  const redactor = new Redactor(input.secrets);
  const headers = mail.headers
    .slice(0, MOST_HEADERS)
    .map(({ key, value }) => [key, cutText(redactor.text(value), LONGEST_HEADER)]);
  return {
    fields: Object.fromEntries(Object.entries(fields).map(([key, it]) => [key, redactor.text(it)])),
    headers: Object.fromEntries(headers.reverse()),
    files,
    digest: messageId ? hash.digest("hex") : null,
  };
}

function addressesOf(addresses: Address[] = []): string {
  return addresses
    .flatMap((it) => it.group ?? [it])
    .map(({ address }) => address)
    .join(", ");
}
