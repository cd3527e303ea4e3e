import { StepError } from "@/lib/core/errors";
import { fileIdOf } from "@/lib/core/file";
import { asText, listOf, objectOf, type Json } from "@/lib/core/json";
import { pastLimit } from "@/lib/core/limits";
import type { NodeExecutor, RunFacts, Scope } from "@/lib/core/node-context";
import { partsOf } from "@/lib/core/workflow/template-parts";
import { filesOfRun } from "@/lib/files/stored/run-files";
import { fileBytes } from "@/lib/files/stored/store";
import { withServerCredential } from "@/lib/platform/egress/server-credential";
import { derivedId } from "@/lib/platform/ids";
import { currentClaim } from "@/lib/platform/in-flight/budget";
import { sendMail, type Mail } from "@/lib/platform/mail/send-mail";
import { settings } from "@/lib/platform/settings/settings";
import type { EmailConfig } from "./definition";

export const executor: NodeExecutor<EmailConfig> = {
  async run(config, context) {
    const { run, scope, record, signal } = context;
    const [from = ""] = addressesIn(config.from, scope);
    const [to = [], cc = [], bcc = [], replyTo = []] = [
      config.to,
      config.cc,
      config.bcc,
      config.reply_to,
    ].map((it) => addressesIn(it, scope));
    const [subject, inReplyTo] = [scope.text(config.subject), scope.text(config.in_reply_to)];
    const body = partsOf(config.body, scope);
    // An optional file that was left out reads as null.
    const files = config.attachments.flatMap((reference) => scope.read(reference) ?? []);
    const shown = {
      from,
      to,
      cc,
      bcc,
      reply_to: replyTo,
      in_reply_to: inReplyTo,
      subject,
      body: body.join(""),
    };
    record.input({ ...shown, attachments: files });

    const call = {
      name: "email",
      fingerprint: ["email", config.credential, shown, files.map(identityOf)],
      writes: true,
      action: "send a mail",
    };
    const result = await context.call(call, ({ idempotencyKey }) =>
      withServerCredential(run.projectId, config.credential, ["smtp"], async (access) => {
        const { credential, server } = access;
        const mail = {
          ...{ id: derivedId(idempotencyKey), to, cc, bcc, replyTo, inReplyTo, subject, body },
          from: from || credential.from || (server.user.includes("@") ? server.user : ""),
          attachments: await attachmentsOf(run, files),
        };
        return sendMail(server, mail, { signal, seconds: config.timeout_seconds });
      }),
    );
    const rejected = listOf(objectOf(result.output).rejected);
    if (rejected.length > 0) {
      const message = `The mail server refused ${rejected.map(asText).join(", ")}. The others got the mail.`;
      record.warn({ code: "recipients_rejected", message });
    }
    return result;
  },
};

function addressesIn(templates: string | string[], scope: Scope): string[] {
  const texts = [templates].flat().flatMap((template) => {
    const value = scope.value(template);
    if (Array.isArray(value)) return value.map(asText);
    return partsOf(template, scope).map(keepingNames).join("");
  });
  return texts.filter((text) => text.trim());
}

/** The value in `{{ name }} <ann@example.com>` is a name, whatever commas and addresses it holds. */
function keepingNames(part: string, index: number, parts: string[]): string {
  const [, quote] = (index % 2 === 1 && /^("?)[^,<]*</.exec(parts[index + 1] ?? "")) || [];
  if (quote === undefined) return part;
  const name = part.replace(/["\\\s]+/g, " ");
  return quote ? name : `"${name}"`;
}

/** A file that a replay makes again has another id. */
function identityOf(file: Json): Json {
  const { name, size } = objectOf(file);
  return name === undefined ? fileIdOf(file) : [name, size ?? null];
}

async function attachmentsOf(run: RunFacts, values: Json[]): Promise<Mail["attachments"]> {
  const files = await filesOfRun(run, values);
  const { limits } = settings();
  const bytes = files.reduce((total, { size }) => total + size, 0);
  if (bytes > limits.fileBytes)
    throw new StepError(
      "limit_exceeded",
      `The sum of the attachments ${pastLimit(limits, "fileBytes")}`,
    );
  await currentClaim()?.take(bytes);
  const attachments = [];
  for (const { id, name, media_type } of files)
    attachments.push({ filename: name, contentType: media_type, content: await fileBytes(id) });
  return attachments;
}
