// Conversations as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { citationSchema } from "@/lib/core/citation-views";
import { feedbackSchema } from "@/lib/core/execution-views";
import {
  fileValueSchema,
  runErrorSchema,
  runStatusSchema,
  timestamp,
  warningSchema,
} from "@/lib/core/view-schemas";

export const conversationSummarySchema = z
  .object({
    id: z.string(),
    key: z.string().nullable().describe("The name that its caller chose for it, if any."),
    project_id: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string(),
    workflow_deleted: z.boolean().describe("It can still be read, but takes no more messages."),
    title: z.string().describe("The start of its first message, until somebody names it."),
    draft: z.boolean().describe("Its turns run the draft."),
    created_at: timestamp,
    updated_at: timestamp,
  })
  .meta({ id: "ConversationSummary" });

export type ConversationSummary = z.infer<typeof conversationSummarySchema>;

const turnSchema = z
  .object({
    execution_id: z.string(),
    status: runStatusSchema,
    waiting_for: z
      .array(z.string())
      .describe("The names and roles of those who have its open tasks."),
    set_aside: z
      .boolean()
      .describe("A workflow that it called waits for a person. The next message need not."),
    message: z.string(),
    attachments: z.array(fileValueSchema).describe("Those that came with this message."),
    answer: z.string().nullable().describe("Markdown. Null until the run has succeeded."),
    citations: z.array(citationSchema).describe("The passages that its answer cites."),
    partial_answer: z
      .string()
      .nullable()
      .describe("What a cancelled run had written of its answer."),
    error: runErrorSchema.nullable(),
    warnings: z
      .array(warningSchema)
      .describe("Without those that an earlier turn gave of the same file."),
    feedback: feedbackSchema.nullable(),
    offline_planner: z.boolean(),
    started_at: timestamp,
  })
  .meta({ id: "Turn", description: "One message and its answer: one run." });

export type Turn = z.infer<typeof turnSchema>;

export const conversationDetailSchema = conversationSummarySchema
  .extend({
    turns: z.array(turnSchema).describe("Oldest first."),
  })
  .meta({ id: "ConversationDetail" });

export type ConversationDetail = z.infer<typeof conversationDetailSchema>;

export const chatWorkflowSchema = z
  .object({
    id: z.string(),
    slug: z.string(),
    name: z.string(),
    description: z.string(),
    suggestions: z.array(z.string()).describe("The `examples` of its message field."),
    remembers: z.boolean().describe("It holds a node that may remember its user."),
    helper: z
      .boolean()
      .describe("It works for another workflow, so a member's picker leaves it out."),
  })
  .meta({
    id: "ChatWorkflow",
    description: "A published workflow that takes a message, and is open to chat.",
  });

export type ChatWorkflow = z.infer<typeof chatWorkflowSchema>;
