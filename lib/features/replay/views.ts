// A replay as the API and the pages ask for it. The browser imports only the types.
import { z } from "zod";
import { executionSummarySchema, type ExecutionSummary } from "@/lib/core/execution-views";
import { closedObject, plainText } from "@/lib/core/parse";

export const replayRequestSchema = closedObject({
  from_step_id: plainText(200)
    .min(1)
    .nullish()
    .describe("A top-level step of the run. Steps that are not downstream of it are reused."),
  draft: z.boolean().nullish().describe("Runs the current draft, and not the run's own version."),
  live: z.boolean().nullish().describe("Makes every call for real, those that write too."),
  wait: z.boolean().nullish().describe("Answers when the replay ends or waits, or after 60 s."),
});

export const replaySchema = executionSummarySchema
  .extend({
    from_node_id: z.string().nullable().describe("Null for a replay of the whole run."),
    draft: z.boolean(),
    live: z.boolean(),
  })
  .meta({ id: "Replay" });
export type ReplaySummary = z.infer<typeof replaySchema>;

/** How a replay was asked for. */
export type ReplayOptions = Omit<ReplaySummary, keyof ExecutionSummary>;
