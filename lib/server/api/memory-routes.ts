import { Hono } from "hono";
import { forgetMemory, getMemory, listMemories } from "@/lib/ai/memory/access";
import { MAX_LISTED } from "@/lib/ai/memory/records";
import type { MemorySummary } from "@/lib/ai/memory/views";
import { pageOf, withoutPaging, type Place } from "./paging";
import { reply, type ApiEnvironment } from "./request";

function latestFirst(memory: MemorySummary): Place {
  const { workflow_id, node_id, user_kind, user_id, test } = memory;
  return [-Date.parse(memory.updated_at), workflow_id, node_id, user_kind, user_id, String(test)];
}

export const memoryRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/memory", async (c) => {
    const filter = withoutPaging(c.req.query());
    const memories = await listMemories(c.var.actor, c.req.param("id"), filter, null);
    return reply(pageOf(memories, c.req.query(), latestFirst, MAX_LISTED));
  })
  .get("/workflows/:id/nodes/:node/memory", async (c) =>
    reply(await getMemory(c.var.actor, c.req.param("id"), c.req.param("node"), c.req.query())),
  )
  .delete("/workflows/:id/nodes/:node/memory/:item?", async (c) => {
    const { id, node, item } = c.req.param();
    await forgetMemory(c.var.actor, id, node, c.req.query(), item);
    return c.body(null, 204);
  });
