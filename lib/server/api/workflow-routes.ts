import { Hono } from "hono";
import { publishWorkflow, unpublishWorkflow } from "@/lib/features/publishing/publishing";
import { listWorkflows } from "@/lib/features/publishing/workflow-list";
import { getPublishedWorkflow, getVersion, listVersions } from "@/lib/projects/versions";
import { createWorkflow, deleteWorkflow, getWorkflow, saveDraft } from "@/lib/projects/workflows";
import { byName, pageOf } from "./paging";
import { jsonBody, reply, textBody, type ApiEnvironment } from "./request";

export const workflowRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/workflows", async (c) =>
    reply(pageOf(await listWorkflows(c.var.actor, c.req.param("id")), c.req.query(), byName)),
  )
  .post("/projects/:id/workflows", async (c) =>
    reply(await createWorkflow(c.var.actor, c.req.param("id"), await textBody(c)), 201),
  )
  .get("/workflows/:id", async (c) => reply(await getWorkflow(c.var.actor, c.req.param("id"))))
  .put("/workflows/:id", async (c) =>
    reply(await saveDraft(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .delete("/workflows/:id", async (c) => {
    await deleteWorkflow(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .post("/workflows/:id/publish", async (c) =>
    reply(await publishWorkflow(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .post("/workflows/:id/unpublish", async (c) =>
    reply(await unpublishWorkflow(c.var.actor, c.req.param("id"))),
  )
  .get("/workflows/:id/published", async (c) =>
    reply(await getPublishedWorkflow(c.var.actor, c.req.param("id"))),
  )
  .get("/workflows/:id/versions", async (c) =>
    reply(
      pageOf(await listVersions(c.var.actor, c.req.param("id")), c.req.query(), ({ version }) => [
        -version,
      ]),
    ),
  )
  .get("/workflows/:id/versions/:number", async (c) =>
    reply(await getVersion(c.var.actor, c.req.param("id"), Number(c.req.param("number")))),
  );
