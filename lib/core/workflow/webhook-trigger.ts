import { z } from "zod";
import { closedObject } from "../parse";
import { SIGNATURE_SCHEMES, triggerId, type TriggerDefinition } from "./trigger-definition";

const schema = closedObject({
  id: triggerId,
  type: z.literal("webhook"),
  credential: z
    .string()
    .min(1)
    .nullish()
    .describe("The name or id of the credential with which a delivery must be signed."),
  signature: z
    .enum(SIGNATURE_SCHEMES)
    .nullish()
    .describe("The sender whose way of signing is checked. `standard` is Standard Webhooks."),
  dedupe_header: z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, "must name a header, such as X-GitHub-Delivery")
    .nullish()
    .describe("The header that names a delivery. A second one with its value starts nothing."),
  reply: z
    .enum(["run", "output"])
    .nullish()
    .describe("`output` waits for the run, and replies with its output alone."),
}).refine(({ signature, credential }) => !signature || credential, {
  path: ["credential"],
  message: "is needed to check a signature",
});

export const webhook: TriggerDefinition<z.infer<typeof schema>> = {
  schema,
  delivery: ({ credential, signature, dedupe_header, reply }) => ({
    credential,
    signature,
    dedupeHeader: dedupe_header,
    repliesWithOutput: reply === "output",
  }),
};
