// A replay as the API and the pages ask for it. Browser-safe.
import { z } from "zod";
import type { ExecutionSummary } from "@/lib/core/execution-views";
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

export type ReplayRequest = z.infer<typeof replayRequestSchema>;

/** How a replay was asked for. */
export interface ReplayOptions {
  /** The node of the step that it began from. Null for a replay of the whole run. */
  from_node_id: string | null;
  draft: boolean;
  live: boolean;
}

/** A row of the list of a run's replays. */
export interface ReplaySummary extends ExecutionSummary, ReplayOptions {}
