import { Fragment, type ReactNode } from "react";
import { asText, listOf, objectOf, textOf, type Json } from "@/lib/core/json";
import type { OpenStep } from "../trace/trace";
import { InputOutput } from "./input-output";
import { LongText } from "./long-text";
import { Section } from "./pane";

function listed(value: Json | undefined): string {
  return [value ?? []].flat().map(asText).join(", ");
}

export function SentMail({ node }: { node: OpenStep }): ReactNode {
  const mail = objectOf(node.step.input);
  // A step that failed while its mail was being put together has none to show.
  if (!Array.isArray(mail.bcc)) return <InputOutput node={node} />;
  const receipt = objectOf(node.step.output);
  const lines = Object.entries({
    From: mail.from,
    To: mail.to,
    Cc: mail.cc,
    Bcc: mail.bcc,
    "Reply to": mail.reply_to,
    Subject: mail.subject,
    Attachments: listOf(mail.attachments).map((file) => objectOf(file).name ?? file),
    Refused: receipt.rejected,
    "Message-ID": receipt.message_id,
  }).filter(([, value]) => listed(value));
  return (
    <Section title="Mail">
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-xs">
        {lines.map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-ink-faint">{label}</dt>
            <dd className="min-w-0 wrap-anywhere">{listed(value)}</dd>
          </Fragment>
        ))}
      </dl>
      {textOf(mail.body) && (
        <div className="rounded-md border px-3 py-2">
          <LongText text={textOf(mail.body)} />
        </div>
      )}
    </Section>
  );
}
