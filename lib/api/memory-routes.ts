import { Hono } from "hono";
import { forgetMemory, getMemory, listMemories } from "@/lib/memory/access";
import { reply, wholeList, type ApiEnvironment } from "./request";

export const memoryRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/memory", async (c) =>
    reply(wholeList(await listMemories(c.var.actor, c.req.param("id"), c.req.query()))),
  )
  .get("/workflows/:id/nodes/:node/memory", async (c) =>
    reply(await getMemory(c.var.actor, c.req.param("id"), c.req.param("node"), c.req.query())),
  )
  .delete("/workflows/:id/nodes/:node/memory/:item?", async (c) => {
    const { id, node, item } = c.req.param();
    await forgetMemory(c.var.actor, id, node, c.req.query(), item);
    return c.body(null, 204);
  });
