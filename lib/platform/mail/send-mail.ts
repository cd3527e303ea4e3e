import { withDeadline } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import type { ServerAddress } from "@/lib/core/server-address";
import { bareHost, tlsOptions, withSocket } from "@/lib/platform/egress/server-socket";
import { offload } from "@/lib/platform/offload/offload";
import { plainHtml } from "./plain-html";

/** Some short Markdown takes minutes to parse. Past these bounds a mail goes unformatted. */
const FORMATTING = { timeoutMs: 15_000, memoryBytes: 512 * MEGABYTE };

/** Each address is text such as `Ann <ann@example.com>, bo@example.com`. */
export interface Mail {
  /** The Message-ID is made from it, so a receiver can tell a mail that was sent twice. */
  id: string;
  from: string;
  to: string[];
  cc?: string[];
  bcc?: string[];
  replyTo?: string[];
  inReplyTo?: string;
  subject: string;
  /** Markdown and literal text by turns. */
  body: string[];
  attachments?: { filename: string; contentType: string; content: Buffer }[];
}

export type Receipt = { message_id: string; accepted: string[]; rejected: string[] };

interface Sending {
  signal: AbortSignal;
  seconds: number;
  trusted?: boolean;
}

/** The server said no for good. */
export const EMAIL_REFUSED = "email_refused";

const ADDRESS = /^[^\s@<>,;:"\p{Cc}]+@[^\s@<>,;:"\p{Cc}]+$/u;
const MOST_RECIPIENTS = 100;

export async function sendMail(
  server: ServerAddress,
  mail: Mail,
  sending: Sending,
): Promise<Receipt> {
  const { createTransport } = await import("nodemailer");
  const message = await compose(mail);
  const { seconds, trusted } = sending;
  const timedOut = (): StepError =>
    new StepError("email_timeout", `${server.host} did not take the mail within ${seconds} s.`);
  const sent = await withDeadline(sending.signal, Date.now() + seconds * 1000, timedOut, (signal) =>
    withSocket(server, { signal, trusted }, (connection) =>
      createTransport({
        connection,
        host: bareHost(server),
        port: server.port,
        secure: server.startsWithTls,
        requireTLS: server.tls !== "off",
        ignoreTLS: server.tls === "off",
        tls: tlsOptions(server),
        ...(server.user && { auth: { user: server.user, pass: server.password } }),
        disableFileAccess: true,
        disableUrlAccess: true,
      })
        .sendMail(message)
        .catch((error: unknown) => Promise.reject(refusalOf(error))),
    ),
  );
  const [accepted = [], rejected = []] = [sent.accepted, sent.rejected].map((it) =>
    it?.map(String),
  );
  return { message_id: message.messageId, accepted, rejected };
}

async function compose(
  mail: Mail,
): Promise<{ messageId: string } & import("nodemailer").SendMailOptions> {
  const { default: parse } = await import("nodemailer/lib/addressparser");
  const read = (field: string, texts: string[] = []): { name: string; address: string }[] =>
    texts.flatMap((text) => {
      const found = parse(text, { flatten: true });
      // The parser takes a second address with no comma before it for a name.
      const isValid = found.every(
        (it) => ADDRESS.test(it.address) && (text.includes("<") || !it.name),
      );
      if (isValid && !/[\r\n]/.test(text.trim())) return found;
      throw unusable(
        `${field} holds ${JSON.stringify(cutText(text, 100))}, which is not an email address.`,
      );
    });

  const [from] = read("from", [mail.from]);
  if (!from) throw unusable("The mail has no sender. Give the node or its credential a from.");
  const [to = [], cc = [], bcc = []] = (["to", "cc", "bcc"] as const).map((it) =>
    read(it, mail[it]),
  );
  const count = to.length + cc.length + bcc.length;
  if (count === 0) throw unusable("The mail has no recipient.");
  if (count > MOST_RECIPIENTS)
    throw new StepError(
      "limit_exceeded",
      `A mail can have ${MOST_RECIPIENTS} recipients, not ${count}.`,
    );
  const inReplyTo = mail.inReplyTo?.replace(/\s+/g, "") || undefined;
  return {
    ...{ from, to, cc, bcc, replyTo: read("reply_to", mail.replyTo) },
    ...{ inReplyTo, references: inReplyTo, attachments: mail.attachments },
    messageId: `<${mail.id}@${from.address.split("@")[1]}>`,
    subject: mail.subject.replace(/\s+/g, " ").trim(),
    text: mail.body.join(""),
    html: await offload("mailHtml", mail.body, FORMATTING).catch(() =>
      plainHtml(mail.body.join("")),
    ),
    // RFC 3834: automatic responders leave it alone, so that two cannot answer each other for ever.
    headers: { "Auto-Submitted": inReplyTo ? "auto-replied" : "auto-generated" },
  };
}

function unusable(message: string): StepError {
  return new StepError("invalid_address", message);
}

/** Any other error is one of the connection. */
function refusalOf(error: unknown): unknown {
  const { code, response, responseCode } = error as {
    code?: string;
    response?: string;
    responseCode?: number;
  };
  if (!responseCode || code === "ETLS") return error;
  const what = code === "EAUTH" ? "the sign-in" : "the mail";
  const message = `The mail server refused ${what}: ${response}`;
  return new StepError(responseCode >= 500 ? EMAIL_REFUSED : "email_deferred", message);
}
