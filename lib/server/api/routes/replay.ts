import { executionSchema } from "@/lib/core/execution-views";
import { listReplays } from "@/lib/features/replay/list-replays";
import { replayRun } from "@/lib/features/replay/replay";
import { replayRequestSchema, replaySchema } from "@/lib/features/replay/views";
import { listRoute, route, type Route } from "../route";

export const replayRoutes: Route[] = [
  route("POST /executions/{id}/replay", {
    id: "replayExecution",
    summary: "Repeat a run that has ended, as a new one",
    description:
      "A call that was made before with the same arguments gets its recorded result. Any other that could write fails with `not_recorded`, unless `live`.",
    access: "builder",
    body: replayRequestSchema,
    status: 201,
    reply: executionSchema,
    handle: ({ actor, id, body, request }) => replayRun(actor, id, body, request.signal),
  }),
  listRoute("GET /executions/{id}/replays", {
    id: "listReplays",
    summary: "List a run's latest 100 replays, newest first",
    access: "builder",
    item: replaySchema,
    order: ({ started_at, id }) => [-Date.parse(started_at), id],
    handle: ({ actor, id }) => listReplays(actor, id),
  }),
];
