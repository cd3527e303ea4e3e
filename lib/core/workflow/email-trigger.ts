import { z } from "zod";
import { closedObject, plainText } from "../parse";
import { triggerId, type TriggerDefinition } from "./trigger-definition";

const CHOOSE = "must name a credential of type imap";

const schema = closedObject({
  id: triggerId,
  type: z.literal("email"),
  credential: z.string(CHOOSE).min(1, CHOOSE).describe("The name or id of an imap credential."),
  mailbox: plainText(500).min(1).default("INBOX").describe("The folder that is read."),
  every_seconds: z.number().min(1).max(86_400).default(15).describe("Between looks for new mail."),
});

export type EmailTrigger = z.infer<typeof schema>;

export const MAIL_FIELDS = [
  ...["from", "from_name", "to", "cc", "reply_to", "subject", "date", "message_id"],
  ...["text", "html", "message", "attachments", "attachment"],
];

export const email: TriggerDefinition<EmailTrigger> = { schema, offers: MAIL_FIELDS };
