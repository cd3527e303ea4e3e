import { Hono } from "hono";
import {
  createConversation,
  deleteConversation,
  getConversation,
  listConversations,
  renameConversation,
} from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { byName, pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const conversationRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/chat-workflows", async (c) =>
    reply(pageOf(await listChatWorkflows(c.var.actor, c.req.param("id")), c.req.query(), byName)),
  )
  .get("/projects/:id/conversations", async (c) =>
    reply(await listConversations(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .post("/workflows/:id/conversations", async (c) =>
    reply(await createConversation(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .post("/workflows/:id/messages", async (c) => {
    const key = c.req.header("idempotency-key");
    const body = await jsonBody(c);
    const { signal } = c.req.raw;
    return reply(await sendMessage(c.var.actor, c.req.param("id"), body, "api", key, signal), 201);
  })
  .get("/conversations/:id", async (c) =>
    reply(await getConversation(c.var.actor, c.req.param("id"))),
  )
  .on(["PATCH", "PUT"], "/conversations/:id", async (c) =>
    reply(await renameConversation(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .delete("/conversations/:id", async (c) => {
    await deleteConversation(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  });
