import { Hono } from "hono";
import { listAuditLog } from "@/lib/platform/access/audit-log";
import {
  createInvitation,
  listInvitations,
  revokeInvitation,
} from "@/lib/platform/access/invitations";
import { createKey, listKeys, revokeKey } from "@/lib/platform/access/keys";
import { removeMember, updateMember } from "@/lib/projects/members";
import { oldestFirst, pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const teamRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/keys", async (c) =>
    reply(pageOf(await listKeys(c.var.actor, c.req.param("id")), c.req.query(), oldestFirst)),
  )
  .post("/projects/:id/keys", async (c) =>
    reply(await createKey(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .delete("/keys/:id", async (c) => {
    await revokeKey(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .get("/projects/:id/invitations", async (c) => {
    const invitations = await listInvitations(c.var.actor, c.req.param("id"));
    return reply(pageOf(invitations, c.req.query(), oldestFirst));
  })
  .post("/projects/:id/invitations", async (c) =>
    reply(await createInvitation(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .delete("/invitations/:id", async (c) => {
    await revokeInvitation(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .patch("/projects/:id/members/:user_id", async (c) => {
    const { id, user_id } = c.req.param();
    return reply(await updateMember(c.var.actor, id, user_id, await jsonBody(c)));
  })
  .delete("/projects/:id/members/:user_id", async (c) => {
    await removeMember(c.var.actor, c.req.param("id"), c.req.param("user_id"));
    return c.body(null, 204);
  })
  .get("/projects/:id/audit-log", async (c) =>
    reply(await listAuditLog(c.var.actor, c.req.param("id"), c.req.query())),
  );
