import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const CHOOSE = "Choose the credential of a mail server.";

const addresses = z
  .union([z.string(), z.array(z.string()).max(100)])
  .default("")
  .describe("Addresses with commas between them, or a list.");

const config = nodeConfig({
  credential: z.string(CHOOSE).min(1, CHOOSE).describe("A credential of type `smtp`."),
  from: z
    .string()
    .default("")
    .describe("Without it, the credential's `from` or user name is used."),
  to: addresses,
  cc: addresses,
  bcc: addresses,
  reply_to: addresses,
  in_reply_to: z.string().default("").describe("The Message-ID of the mail that it answers."),
  subject: z.string().min(1, "Give the mail a subject."),
  body: z.string().default("").describe("Markdown, which is sent as HTML and as text."),
  attachments: z
    .array(z.string())
    .max(100)
    .default([])
    .describe("References to files, or to lists of them."),
  timeout_seconds: z.number().positive().max(3600).default(60),
});

export type EmailConfig = z.infer<typeof config>;

export const emailDefinition: NodeDefinition<EmailConfig> = {
  ...kind,
  config,
  check: addressProblems,
};

function addressProblems(email: EmailConfig): ConfigProblem[] {
  const code = "invalid_address";
  if (![email.to, email.cc, email.bcc].flat().join("").trim())
    return [{ code, message: "Say whom the mail goes to.", path: "to" }];
  return (["from", "to", "cc", "bcc", "reply_to"] as const)
    .filter((path) => [email[path]].flat().some((text) => text.trim() && !/@|\{\{/.test(text)))
    .map((path) => ({ code, message: "Write an address such as ann@example.com.", path }));
}
