// The browser imports only the types.
import { z } from "zod";
import { closedObject } from "@/lib/core/parse";

const LONGEST_RETENTION_DAYS = 36_500;

export const personQuerySchema = closedObject({
  user_kind: z
    .enum(["member", "external"])
    .optional()
    .describe(
      "Unless given, `member` if a present or former member has the id, and otherwise `external`.",
    ),
});

export const erasureQuerySchema = personQuerySchema.extend({
  force: z.enum(["true", "false"]).optional(),
});

export const holdingsSchema = z
  .object({
    runs: z.int().describe("Their own, with those that quote them. Child runs are not counted."),
    other_runs: z.int().describe("Those that their mail started, or whose form they filled in."),
    other_runs_unfinished: z.int(),
    conversations: z.int(),
    files: z.int(),
    memories: z.int(),
    tests: z.int().describe("Saved from their runs."),
    store_entries: z.int().describe("Last set by one of their runs."),
  })
  .meta({ id: "PersonHoldings", description: "What erasing a person would delete." });
export type Holdings = z.infer<typeof holdingsSchema>;

export const retentionInputSchema = closedObject({
  days: z
    .int()
    .min(1)
    .max(LONGEST_RETENTION_DAYS)
    .nullable()
    .describe("Null for the instance's setting."),
});

export const retentionSchema = z
  .object({ workflow_id: z.string(), workflow_name: z.string(), days: z.int().nullable() })
  .meta({ id: "Retention", description: "How long a workflow's runs are kept." });
export type RetentionView = z.infer<typeof retentionSchema>;
