import { executionSchema } from "@/lib/core/execution-views";
import { replayRequestSchema, replaySchema } from "@/lib/features/replay/views";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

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
