import { Hono } from "hono";
import { listReplays } from "@/lib/features/replay/list-replays";
import { replayRun } from "@/lib/features/replay/replay";
import { pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const replayRoutes = new Hono<ApiEnvironment>()
  .post("/executions/:id/replay", async (c) =>
    reply(
      await replayRun(c.var.actor, c.req.param("id"), await jsonBody(c), c.req.raw.signal),
      201,
    ),
  )
  .get("/executions/:id/replays", async (c) =>
    reply(
      pageOf(await listReplays(c.var.actor, c.req.param("id")), c.req.query(), (replay) => [
        -Date.parse(replay.started_at),
        replay.id,
      ]),
    ),
  );
