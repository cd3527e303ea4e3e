// Executions as the API and the pages show them. The browser imports only the types.
import { z } from "zod";
import { citationSchema } from "./citation-views";
import { jsonObject, jsonValue } from "./parse";
import { RESULT_SOURCES } from "./rehearsal";
import { RATINGS, TRIGGERS } from "./run";
import {
  pageSchemaOf,
  runErrorSchema,
  runStatusSchema,
  timestamp,
  tokenUsageSchema,
  warningSchema,
} from "./view-schemas";

export const stepStatusSchema = z
  .enum([...runStatusSchema.options, "skipped"])
  .meta({ id: "StepStatus" });

export const ancestorSchema = z
  .object({ id: z.string(), workflow_name: z.string() })
  .meta({ id: "Ancestor" });

/** The sum of some model requests. */
export type Spend = z.infer<typeof tokenUsageSchema>;

export const usageSchema = z
  .object({
    own: tokenUsageSchema,
    total: tokenUsageSchema.describe("With every run below."),
  })
  .meta({ id: "Usage" });
export type UsageView = z.infer<typeof usageSchema>;

export const feedbackSchema = z
  .object({ rating: z.enum(RATINGS), comment: z.string().nullable() })
  .meta({ id: "Feedback", description: "What a run's user thought of its answer." });
export type Feedback = z.infer<typeof feedbackSchema>;

export const executionSummarySchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string(),
    version: z.int().nullable().describe("Null for a run of a draft."),
    status: runStatusSchema,
    parent_id: z.string().nullable(),
    parent_step_id: z.string().nullable(),
    root_id: z.string(),
    depth: z.int(),
    trigger: z.enum(TRIGGERS),
    replay_of: z.string().nullable().describe("The run that it replays."),
    user_id: z.string().nullable(),
    user_name: z.string().nullable(),
    conversation_id: z.string().nullable(),
    error: runErrorSchema.nullable(),
    feedback: feedbackSchema.nullable(),
    has_gap: z.boolean().describe("A Super Agent reported that it lacked a capability."),
    usage: usageSchema,
    offline_planner: z
      .boolean()
      .describe("It, or a run below it, used the offline planner, which is not a language model."),
    values_withheld: z
      .literal(true)
      .optional()
      .describe(
        "A builder is reading somebody else's run. Its user, its values and the text of its errors are left out.",
      ),
    started_at: timestamp,
    finished_at: timestamp.nullable(),
  })
  .meta({
    id: "ExecutionSummary",
    description: "A row of the run list.",
  });
export type ExecutionSummary = z.infer<typeof executionSummarySchema>;
export type Trigger = ExecutionSummary["trigger"];

const executionListItemSchema = executionSummarySchema
  .extend({
    input_preview: z.string().describe("The start of its input, as text."),
  })
  .meta({ id: "ExecutionListItem" });
export type ExecutionListItem = z.infer<typeof executionListItemSchema>;

export const executionPageSchema = pageSchemaOf(executionListItemSchema)
  .extend({
    searched_back_to: timestamp
      .nullable()
      .optional()
      .describe(
        "Only for a search: the start of the oldest run that it read, or null if none is left to read.",
      ),
  })
  .meta({ id: "ExecutionPage" });
export type ExecutionPage = z.infer<typeof executionPageSchema>;

export const executionUserSchema = z
  .object({
    id: z.string(),
    name: z.string().nullable().describe("Null for a `user_id` given over the API."),
  })
  .meta({
    id: "ExecutionUser",
    description: "Somebody for whom a run was started.",
  });
export type ExecutionUser = z.infer<typeof executionUserSchema>;

export const executionSchema = executionSummarySchema
  .extend({
    input: jsonObject,
    output: jsonValue,
    warnings: z.array(warningSchema),
    citations: z.array(citationSchema).describe("The passages that its output cites."),
  })
  .meta({ id: "Execution" });
export type ExecutionView = z.infer<typeof executionSchema>;

const source = z
  .enum(RESULT_SOURCES)
  .nullable()
  .describe(
    "Null for real work. Else its result was given with the run (`stubbed`), or is that of the replayed run's step (`reused`) or call (`recorded`).",
  );

const spanData = z
  .unknown()
  .describe("What was sent and what came back. Its keys depend on `kind`.");

/** The kinds, and their data, are described in lib/ai/agent/records.ts and lib/ai/memory/records.ts. */
export const spanSchema = z
  .object({
    id: z.string(),
    kind: z.string().describe("What it records, such as a request to a model or a call of a tool."),
    name: z.string().describe("The model, or the tool."),
    purpose: z
      .string()
      .nullable()
      .describe("For a model request: `turn`, `output`, `summary` or `memory`."),
    status: z.enum([...runStatusSchema.options, "refused"]),
    source,
    child_id: z.string().nullable(),
    started_at: timestamp,
    finished_at: timestamp.nullable(),
  })
  .meta({ id: "Span" });
export type SpanView = z.infer<typeof spanSchema>;

export const stepSchema = z
  .object({
    id: z.string(),
    parent_step_id: z.string().nullable().describe("The step that ran it. Null at the top level."),
    node_id: z.string(),
    type: z.string(),
    status: stepStatusSchema,
    input: jsonValue,
    output: jsonValue,
    error: runErrorSchema.nullable(),
    warnings: z.array(warningSchema),
    truncated: z
      .boolean()
      .describe(
        "Its input and output were too large to list with the run, and are a note that says where they are.",
      ),
    branch: z.string().nullable().describe("The branch that it took, if it has branches."),
    stubbed: z
      .boolean()
      .describe("Its node did not run: its output was pinned, or stubbed by a test."),
    source,
    attempts: z
      .int()
      .describe("More than 1 when an effect was in flight at a crash and ran again."),
    usage: usageSchema,
    started_at: timestamp,
    finished_at: timestamp.nullable(),
    spans: z.array(spanSchema),
  })
  .meta({ id: "Step" });
export type StepView = z.infer<typeof stepSchema>;

export const spanDetailSchema = spanSchema
  .extend({
    data: spanData,
  })
  .meta({ id: "SpanDetail" });
export type SpanDetail = z.infer<typeof spanDetailSchema>;

export const childSchema = z
  .object({
    id: z.string(),
    workflow_id: z.string(),
    workflow_name: z.string(),
    version: z.int().nullable(),
    step_id: z.string(),
    status: runStatusSchema,
    started_at: timestamp,
    finished_at: timestamp.nullable(),
  })
  .meta({ id: "ChildExecution" });
export type ChildView = z.infer<typeof childSchema>;

export const executionDetailSchema = executionSchema
  .extend({
    steps: z.array(stepSchema),
    children: z.array(childSchema),
    ancestors: z.array(ancestorSchema).describe("The runs above it, from the root down."),
  })
  .meta({ id: "ExecutionDetail" });
export type ExecutionDetail = z.infer<typeof executionDetailSchema>;

export const artifactSchema = z
  .object({
    id: z.string(),
    type: z.literal("sub_agent_result"),
    step_id: z.string(),
    tool_name: z.string(),
    arguments: jsonObject,
    child_id: z.string().nullable().describe("Null for the result of an MCP tool."),
    content: jsonValue.describe("The child's output, or `{ status, error }`."),
    characters: z.int().describe("The length of the content as JSON."),
  })
  .meta({
    id: "Artifact",
    description: "One whole result on a run's blackboard.",
  });
export type Artifact = z.infer<typeof artifactSchema>;
