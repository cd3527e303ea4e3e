import { z } from "zod";
import { jsonValue } from "@/lib/core/parse";
import {
  runStatusSchema,
  timestamp,
  tokenUsageSchema,
  warningSchema,
} from "@/lib/core/view-schemas";
import type {
  ChildRecord,
  RunHead,
  SpanRecord,
  StepRecord,
  TraceMatches,
  TraceView,
  Values,
} from "@/lib/features/executions/trace-views";
import { ITEM_FILTERS, type ItemPage, type ItemView } from "@/lib/nodes/for-each/item-views";
import {
  ancestorSchema,
  childSchema,
  executionSummarySchema,
  spanSchema,
  stepSchema,
  stepStatusSchema,
  usageSchema,
} from "./execution-schemas";
import { pageKeys } from "./lists";

const stepRecordSchema = z
  .object({
    ...stepSchema.omit({ input: true, output: true, truncated: true, spans: true, usage: true })
      .shape,
    position: z.int().describe("Steps are in the order of `position`, and then of `sequence`."),
    sequence: z.int(),
    stored_bytes: z
      .int()
      .describe("Of its input and output, compressed. It tells when to read them again."),
    usage: usageSchema.nullable(),
  })
  .meta({ id: "StepRecord" }) satisfies z.ZodType<StepRecord>;

const spanRecordSchema = z
  .object({
    ...spanSchema.shape,
    step_id: z.string(),
    position: z.int(),
    usage: tokenUsageSchema.nullable(),
  })
  .meta({ id: "SpanRecord" }) satisfies z.ZodType<SpanRecord>;

const childRecordSchema = z
  .object({
    ...childSchema.shape,
    usage: tokenUsageSchema.nullable(),
  })
  .meta({ id: "ChildRecord" }) satisfies z.ZodType<ChildRecord>;

const runHeadSchema = z
  .object({
    ...executionSummarySchema.shape,
    warnings: z.array(warningSchema),
    ancestors: z.array(ancestorSchema),
    cause: z
      .string()
      .nullable()
      .describe(
        "The path of the step that failed it: the ids of the child runs that lead there, then its own, joined by dots.",
      ),
  })
  .meta({ id: "RunHead" }) satisfies z.ZodType<RunHead>;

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
  .meta({ id: "Trace" }) satisfies z.ZodType<TraceView>;

export const digestsSchema = z
  .object({
    data: z.array(
      z.object({
        id: z.string().describe("Of a step, a call's span or a child run."),
        input: z.string(),
        output: z.string().nullable().describe("Null for a call whose result was not kept."),
      }),
    ),
  })
  .meta({ id: "Digests" });

export const valuesSchema = z
  .object({
    status: stepStatusSchema,
    input: jsonValue,
    output: jsonValue,
  })
  .meta({ id: "RunValues", description: "Of a run or a step." }) satisfies z.ZodType<Values>;

export const traceMatchesSchema = z
  .object({
    data: z.array(z.string()).describe("Paths of steps and spans, like a run's `cause`."),
    has_more: z.boolean().describe("There are more than are listed."),
  })
  .meta({ id: "TraceMatches" }) satisfies z.ZodType<TraceMatches>;

const itemSchema = z
  .object({
    index: z.int(),
    status: z
      .enum([...runStatusSchema.options, "refused"])
      .describe("`refused`: its input was not valid, so it has no run."),
    execution_id: z.string().nullable(),
    input_preview: z.string().nullable().describe("The start of each, as JSON text."),
    output_preview: z.string().nullable(),
    error: z
      .object({ code: z.string(), message: z.string(), node_id: z.string().nullish() })
      .nullable(),
    started_at: timestamp.nullable(),
    finished_at: timestamp.nullable(),
  })
  .meta({ id: "Item" }) satisfies z.ZodType<ItemView>;

export const itemPageSchema = z
  .object({
    ...pageKeys(itemSchema),
    total: z
      .int()
      .describe("The length of the list. Items that were never started are in no page."),
    counts: z.record(z.enum(ITEM_FILTERS), z.int()),
  })
  .meta({ id: "ItemPage" }) satisfies z.ZodType<ItemPage>;
