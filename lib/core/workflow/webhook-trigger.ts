import { z } from "zod";
import { closedObject } from "../parse";
import { triggerId, type TriggerDefinition } from "./trigger-definition";

const schema = closedObject({
  id: triggerId,
  type: z.literal("webhook"),
  credential: z
    .string()
    .min(1)
    .nullish()
    .describe("The name or id of the credential with which a delivery must be signed."),
  dedupe_header: z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, "must name a header, such as X-GitHub-Delivery")
    .nullish()
    .describe("The header that names a delivery. A second one with its value starts nothing."),
});

export const webhook: TriggerDefinition<z.infer<typeof schema>> = {
  schema,
  delivery: ({ credential, dedupe_header }) => ({ credential, dedupeHeader: dedupe_header }),
};
