// A workflow's embedded chat as the API and the pages show it. The browser imports only the types.
import { z } from "zod";
import { closedObject } from "@/lib/core/parse";
import { capAmountSchema } from "@/lib/projects/spending/views";

export const anonymousSchema = closedObject({
  messages_per_hour: z.int().min(1).max(10_000).describe("From one network address."),
  monthly_cap: capAmountSchema,
});

export const embedSchema = z
  .object({
    origins: z.array(z.string()).describe("Those that may frame it. With none, it is off."),
    anonymous: anonymousSchema.nullable().describe("Null unless it may be used with no token."),
    secret: z.string().nullable().describe("Signs tokens. It is given once, when it is made."),
    script: z.string().describe("The tag that puts the chat on a page."),
    problem: z.string().nullable().describe("Why the workflow cannot answer in a chat now."),
  })
  .meta({ id: "Embed" });
export type EmbedView = z.infer<typeof embedSchema>;
