import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const CHOOSE = "Choose the credential of a mail server.";

const addresses = z.union([z.string(), z.array(z.string()).max(100)]).default("");

const config = nodeConfig({
  credential: z.string(CHOOSE).min(1, CHOOSE),
  from: z.string().default(""),
  to: addresses,
  cc: addresses,
  bcc: addresses,
  reply_to: addresses,
  in_reply_to: z.string().default(""),
  subject: z.string().min(1, "Give the mail a subject."),
  body: z.string().default(""),
  attachments: z.array(z.string()).max(100).default([]),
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
