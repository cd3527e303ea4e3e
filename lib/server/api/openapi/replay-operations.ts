import { z } from "zod";
import { replayRequestSchema, type ReplaySummary } from "@/lib/features/replay/views";
import { pageQuerySchema } from "../paging";
import { executionSchema, executionSummarySchema } from "./execution-schemas";
import { listOf } from "./lists";
import type { Operation } from "./operation";

const replaySchema = z
  .object({
    ...executionSummarySchema.shape,
    from_node_id: z.string().nullable().describe("Null for a replay of the whole run."),
    draft: z.boolean(),
    live: z.boolean(),
  })
  .meta({ id: "Replay" }) satisfies z.ZodType<ReplaySummary>;

export const replayOperations: Operation[] = [
  {
    method: "POST",
    path: "/api/v1/executions/{id}/replay",
    id: "replayExecution",
    summary: "Repeat a run that has ended, as a new one",
    description:
      "A call that was made before with the same arguments gets its recorded result. Any other that could write fails with `not_recorded`, unless `live`.",
    access: "builder",
    body: replayRequestSchema,
    status: 201,
    reply: executionSchema,
  },
  {
    method: "GET",
    path: "/api/v1/executions/{id}/replays",
    id: "listReplays",
    summary: "List a run's latest 100 replays, newest first",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(replaySchema),
  },
];
