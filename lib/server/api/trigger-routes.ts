import { Hono } from "hono";
import { listTriggers, rotateTrigger, switchTrigger } from "@/lib/features/triggers/triggers";
import { pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const triggerRoutes = new Hono<ApiEnvironment>()
  .get("/workflows/:id/triggers", async (c) =>
    reply(
      pageOf(await listTriggers(c.var.actor, c.req.param("id")), c.req.query(), ({ id }) => [id]),
    ),
  )
  .patch("/workflows/:id/triggers/:trigger_id", async (c) => {
    const { id, trigger_id } = c.req.param();
    return reply(await switchTrigger(c.var.actor, id, trigger_id, await jsonBody(c)));
  })
  .post("/workflows/:id/triggers/:trigger_id/rotate", async (c) =>
    reply(await rotateTrigger(c.var.actor, c.req.param("id"), c.req.param("trigger_id"))),
  );
