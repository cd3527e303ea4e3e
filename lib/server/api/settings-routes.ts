import { Hono } from "hono";
import { browseTools } from "@/lib/ai/mcp/browse";
import {
  createConnection,
  deleteConnection,
  getConnection,
  listConnections,
  updateConnection,
} from "@/lib/ai/models/connections";
import { testConnection } from "@/lib/ai/models/test-connection";
import {
  createCredential,
  deleteCredential,
  getCredential,
  listCredentials,
  updateCredential,
} from "@/lib/projects/credentials";
import {
  createVariable,
  deleteVariable,
  getVariable,
  listVariables,
  setVariable,
} from "@/lib/projects/variables";
import { byName, oldestFirst, pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const settingsRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/llm-configs", async (c) =>
    reply(
      pageOf(await listConnections(c.var.actor, c.req.param("id")), c.req.query(), oldestFirst),
    ),
  )
  .post("/projects/:id/llm-configs", async (c) =>
    reply(await createConnection(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .post("/projects/:id/llm-configs/test", async (c) =>
    reply(await testConnection(c.var.actor, { projectId: c.req.param("id") }, await jsonBody(c))),
  )
  .post("/llm-configs/:id/test", async (c) =>
    reply(await testConnection(c.var.actor, { id: c.req.param("id") }, await jsonBody(c))),
  )
  .get("/llm-configs/:id", async (c) => reply(await getConnection(c.var.actor, c.req.param("id"))))
  .on(["PUT", "PATCH"], "/llm-configs/:id", async (c) =>
    reply(await updateConnection(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .delete("/llm-configs/:id", async (c) => {
    await deleteConnection(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .get("/projects/:id/credentials", async (c) =>
    reply(pageOf(await listCredentials(c.var.actor, c.req.param("id")), c.req.query(), byName)),
  )
  .post("/projects/:id/credentials", async (c) =>
    reply(await createCredential(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .get("/credentials/:id", async (c) => reply(await getCredential(c.var.actor, c.req.param("id"))))
  .on(["PUT", "PATCH"], "/credentials/:id", async (c) =>
    reply(await updateCredential(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .delete("/credentials/:id", async (c) => {
    await deleteCredential(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .post("/projects/:id/mcp-tools", async (c) =>
    reply(
      pageOf(
        await browseTools(c.var.actor, c.req.param("id"), await jsonBody(c)),
        c.req.query(),
        byName,
      ),
    ),
  )
  .get("/projects/:id/variables", async (c) =>
    reply(pageOf(await listVariables(c.var.actor, c.req.param("id")), c.req.query(), byName)),
  )
  .post("/projects/:id/variables", async (c) =>
    reply(await createVariable(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  )
  .get("/projects/:id/variables/:name", async (c) =>
    reply(await getVariable(c.var.actor, c.req.param("id"), c.req.param("name"))),
  )
  .put("/projects/:id/variables/:name", async (c) => {
    const { id, name } = c.req.param();
    return reply(await setVariable(c.var.actor, id, name, await jsonBody(c)));
  })
  .delete("/projects/:id/variables/:name", async (c) => {
    await deleteVariable(c.var.actor, c.req.param("id"), c.req.param("name"));
    return c.body(null, 204);
  });
