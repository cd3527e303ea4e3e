// A project's overview as the API and its page show it. The browser imports only the types.
import { z } from "zod";
import { timestamp, tokenUsageSchema } from "@/lib/core/view-schemas";

const runFiguresSchema = z.object({
  runs: z.int(),
  failures: z.int(),
  median_ms: z
    .number()
    .nullable()
    .describe("Of the runs that succeeded, without their waits. Null when none did."),
  p95_ms: z.number().nullable(),
});
export type RunFigures = z.infer<typeof runFiguresSchema>;

const figuresSchema = runFiguresSchema.extend(tokenUsageSchema.shape).meta({ id: "Figures" });
export type Figures = z.infer<typeof figuresSchema>;

const bucketSchema = figuresSchema
  .extend({
    from: timestamp,
    to: timestamp,
  })
  .meta({
    id: "OverviewBucket",
    description: "The runs that started at `from` or later, and before `to`.",
  });
export type Bucket = z.infer<typeof bucketSchema>;

const capabilityFiguresSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    calls: z.int().describe("The child runs that agents started."),
    errors: z.int(),
    refused: z.int().describe("Calls that started no run."),
  })
  .meta({ id: "CapabilityFigures" });
export type CapabilityFigures = z.infer<typeof capabilityFiguresSchema>;

const answerFiguresSchema = z
  .object({
    questions: z.int().describe("Runs of published front doors that ended and were not cancelled."),
    answered: z.int().describe("Those of them that succeeded with no gap."),
    with_gap: z.int(),
    thumbs_up: z.int().describe("Among all the runs of the period."),
    thumbs_down: z.int(),
  })
  .meta({ id: "AnswerFigures" });
export type AnswerFigures = z.infer<typeof answerFiguresSchema>;

const userFiguresSchema = tokenUsageSchema
  .extend({
    user_kind: z.enum(["member", "external", "anonymous"]).nullable(),
    user_id: z.string().nullable().describe("Null for all anonymous visitors, and for no user."),
    user_name: z.string().nullable(),
  })
  .meta({ id: "UserFigures" });
export type UserFigures = z.infer<typeof userFiguresSchema>;

export const overviewSchema = z
  .object({
    from: timestamp,
    unit: z.enum(["minute", "hour", "day"]),
    totals: figuresSchema,
    answers: answerFiguresSchema,
    buckets: z.array(bucketSchema),
    capabilities: z.array(capabilityFiguresSchema),
    users: z.array(userFiguresSchema).describe("The 50 whose runs cost most."),
  })
  .meta({ id: "Overview" });
export type Overview = z.infer<typeof overviewSchema>;
