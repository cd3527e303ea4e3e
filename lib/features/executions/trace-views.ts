// A run without its values, for the Debugger. The browser imports only the types.
import { z } from "zod";
import {
  ancestorSchema,
  childSchema,
  executionSummarySchema,
  spanSchema,
  stepSchema,
  stepStatusSchema,
  usageSchema,
} from "@/lib/core/execution-views";
import { jsonValue } from "@/lib/core/parse";
import { tokenUsageSchema, warningSchema } from "@/lib/core/view-schemas";

const stepRecordSchema = stepSchema
  .omit({ input: true, output: true, truncated: true, spans: true, usage: true })
  .extend({
    position: z.int().describe("Steps are in the order of `position`, and then of `sequence`."),
    sequence: z.int(),
    stored_bytes: z
      .int()
      .describe("Of its input and output, compressed. It tells when to read them again."),
    usage: usageSchema.nullable(),
  })
  .meta({ id: "StepRecord" });
export type StepRecord = z.infer<typeof stepRecordSchema>;

const spanRecordSchema = spanSchema
  .extend({
    step_id: z.string(),
    position: z.int(),
    usage: tokenUsageSchema.nullable(),
  })
  .meta({ id: "SpanRecord" });
export type SpanRecord = z.infer<typeof spanRecordSchema>;

const childRecordSchema = childSchema
  .extend({
    item: z.int().nullable().describe("Its index in the list of a For Each, from 0."),
    usage: tokenUsageSchema.nullable(),
  })
  .meta({ id: "ChildRecord" });
export type ChildRecord = z.infer<typeof childRecordSchema>;

const runHeadSchema = executionSummarySchema
  .extend({
    warnings: z.array(warningSchema),
    ancestors: z.array(ancestorSchema),
    cause: z
      .string()
      .nullable()
      .describe(
        "The path of the step that failed it: the ids of the child runs that lead there, then its own, joined by dots.",
      ),
  })
  .meta({ id: "RunHead" });
export type RunHead = z.infer<typeof runHeadSchema>;

export const traceSchema = z
  .object({
    steps: z.array(stepRecordSchema),
    spans: z.array(spanRecordSchema),
    children: z.array(childRecordSchema),
    run: runHeadSchema,
    cursor: z
      .string()
      .nullable()
      .describe(
        "Given as `since`, it asks for what has changed. Null when this is only the start of the trace.",
      ),
  })
  .meta({ id: "Trace" });
export type TraceView = z.infer<typeof traceSchema>;
export type TraceRecords = Pick<TraceView, "steps" | "spans" | "children">;

/** Hashes of the whole input and output of a step, a call or a child run. */
const digestSchema = z.object({
  id: z.string().describe("Of a step, a call's span or a child run."),
  input: z.string(),
  output: z.string().nullable().describe("Null for a call whose result was not kept."),
  inside: z
    .string()
    .nullable()
    .describe(
      "Of the steps and calls in its child run and all below that. Empty without a child, and null until all of them have ended.",
    ),
});
export type Digest = z.infer<typeof digestSchema>;

export const digestsSchema = z.object({ data: z.array(digestSchema) }).meta({ id: "Digests" });

export const valuesSchema = z
  .object({
    status: stepStatusSchema,
    input: jsonValue,
    output: jsonValue,
  })
  .meta({ id: "RunValues", description: "Of a run or a step." });
export type Values = z.infer<typeof valuesSchema>;

export const traceMatchesSchema = z
  .object({
    data: z.array(z.string()).describe("Paths of steps and spans, like a run's `cause`."),
    has_more: z.boolean().describe("There are more than are listed."),
  })
  .meta({ id: "TraceMatches" });
export type TraceMatches = z.infer<typeof traceMatchesSchema>;

/** What the Debugger says of a test's run or a replay. */
export type RehearsalNote =
  | { kind: "test"; name: string; isEvaluation: boolean }
  | { kind: "replay"; live: boolean; fromNodeId: string | null };
