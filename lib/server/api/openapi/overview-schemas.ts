import { z } from "zod";
import { timestamp } from "@/lib/core/view-schemas";
import type { Bucket, CapabilityFigures, Figures, Overview } from "@/lib/features/overview/views";

const runFiguresSchema = z.object({
  runs: z.int(),
  failures: z.int(),
  median_ms: z
    .number()
    .nullable()
    .describe("Of the runs that succeeded, without their waits. Null when none did."),
  p95_ms: z.number().nullable(),
});

const spendFiguresSchema = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost: z.number().nullable().describe("Null when no request had a price."),
  unpriced_requests: z
    .int()
    .describe("Model requests whose cost is unknown, and so is missing from `cost`."),
});

const figuresSchema = z
  .object({
    ...runFiguresSchema.shape,
    ...spendFiguresSchema.shape,
  })
  .meta({ id: "Figures" }) satisfies z.ZodType<Figures>;

const bucketSchema = z
  .object({
    ...figuresSchema.shape,
    from: timestamp,
    to: timestamp,
  })
  .meta({
    id: "OverviewBucket",
    description: "The runs that started at `from` or later, and before `to`.",
  }) satisfies z.ZodType<Bucket>;

const capabilityFiguresSchema = z
  .object({
    workflow_id: z.string(),
    workflow_name: z.string(),
    calls: z.int().describe("The child runs that agents started."),
    errors: z.int(),
    refused: z.int().describe("Calls that started no run."),
  })
  .meta({ id: "CapabilityFigures" }) satisfies z.ZodType<CapabilityFigures>;

export const overviewSchema = z
  .object({
    from: timestamp,
    unit: z.enum(["minute", "hour", "day"]),
    totals: figuresSchema,
    buckets: z.array(bucketSchema),
    capabilities: z.array(capabilityFiguresSchema),
  })
  .meta({ id: "Overview" }) satisfies z.ZodType<Overview>;
