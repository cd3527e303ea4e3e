// Where an answer came from, as the API and the Debugger show it. Browser-safe.
import { z } from "zod";
import { noticeKeys } from "@/lib/core/view-schemas";

const sourceSchema = z.object({
  kind: z.enum([
    "capability",
    "passage",
    "sql",
    "mcp",
    "blackboard",
    "attachment",
    "message",
    "memory",
  ]),
  name: z.string(),
  earlier: z.boolean().describe("It belongs to an earlier turn of the conversation."),
  execution_id: z.string().describe("The run whose records hold it."),
  span_id: z.string().nullable(),
  file_id: z.string().nullable(),
});

const matchSchema = z.object({
  source: sourceSchema,
  location: z.string().describe("A path in a result, or a row and column. Empty in plain text."),
  before: z.string(),
  text: z.string().describe("The value as the source writes it."),
  after: z.string(),
});

const valueSchema = z.object({
  kind: z.enum(["number", "date", "id"]),
  text: z.string(),
  start: z.number().int().describe("In UTF-16 code units of its part's text."),
  end: z.number().int(),
  found_in: z.number().int().describe("How many sources contain it. With 0 it is unsupported."),
  matches: z.array(matchSchema).describe("The first match in each of the first few of them."),
});

const partSchema = z.object({
  path: z.string().describe("Its place in the step's output."),
  text: z.string(),
  values: z.array(valueSchema),
});

export const evidenceSchema = z
  .object({
    answer: z.array(partSchema).describe("Empty unless an Agent or Super Agent has answered."),
    total: z.number().int(),
    unsupported: z.number().int(),
    gaps: z.array(z.object(noticeKeys)).describe("What was not checked or not searched, and why."),
  })
  .meta({ id: "Evidence" });

export type Evidence = z.infer<typeof evidenceSchema>;
export type AnswerPart = z.infer<typeof partSchema>;
export type AnswerValue = z.infer<typeof valueSchema>;
export type Match = z.infer<typeof matchSchema>;
export type SourceView = z.infer<typeof sourceSchema>;
