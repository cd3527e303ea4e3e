// Tasks as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import type { JsonObject } from "./json";
import { jsonObject } from "./parse";
import { fileValueSchema, timestamp } from "./view-schemas";

export const DECISIONS = ["approved", "rejected"] as const;
export const TASK_STATUSES = ["open", ...DECISIONS, "timed_out", "cancelled"] as const;

export type Decision = (typeof DECISIONS)[number];
export type TaskStatus = (typeof TASK_STATUSES)[number];

const approvalCallSchema = z
  .object({
    tool_name: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string(),
    arguments: jsonObject.describe("As the workflow would get them: checked, with their defaults."),
    span_id: z.string().describe("The call's audit row, a span of the task's step."),
  })
  .meta({
    id: "ApprovalCall",
    description: "The call that an approval is about.",
  });

export const taskSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    execution_id: z.string(),
    root_id: z.string().describe("The run at the top of its chain."),
    step_id: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string(),
    kind: z
      .enum(["task", "approval"])
      .describe("A Human Task's, or the approval of a Super Agent's call."),
    title: z.string(),
    description: z.string(),
    description_parts: z
      .array(z.string())
      .optional()
      .describe(
        "`description` in pieces. The first is Markdown, the next is text that a reference gave, and so on.",
      ),
    attachments: z.array(fileValueSchema),
    assignee: z
      .string()
      .describe(
        "A member's email, a role, or `group:` and a group's name. An admin may answer any task.",
      ),
    reassigned_by: z.string().nullable().describe("The name of whoever last reassigned it."),
    reminders: z.int().describe("How many have been due so far."),
    requested_by: z
      .string()
      .nullable()
      .describe("Whose run it is: a member's name, or the `user_id` that a key gave."),
    form: jsonObject
      .nullable()
      .describe("A schema like Start's. Null if it asks for a decision alone."),
    call: approvalCallSchema.nullable().describe("Null unless it is an approval."),
    status: z.enum(TASK_STATUSES),
    decision: z
      .enum(DECISIONS)
      .nullable()
      .describe("Null, like `values`, `by` and `by_name`, until somebody answers."),
    values: jsonObject.nullable(),
    by: z
      .string()
      .nullable()
      .describe("A member's email, an external user's id, or the name of a key."),
    by_name: z.string().nullable(),
    created_at: timestamp,
    due_at: timestamp.nullable().describe("When it times out, if ever."),
    closed_at: timestamp.nullable(),
  })
  .meta({ id: "Task" });
export type TaskView = z.infer<typeof taskSchema>;

/** What a task's wait is answered with, beside its decision. */
export type TaskAnswer = { values: JsonObject; by: string; by_name: string };
