import { Hono } from "hono";
import { listCandidates } from "@/lib/ai/capabilities/candidates";
import { mapCapabilities } from "@/lib/ai/capabilities/map";
import { deleteProject } from "@/lib/features/publishing/delete-project";
import { listMembers } from "@/lib/projects/members";
import { createProject, getProject, listProjects, renameProject } from "@/lib/projects/projects";
import { listTemplates } from "@/lib/projects/templates";
import { byIndex, oldestFirst, pageOf } from "./paging";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const projectRoutes = new Hono<ApiEnvironment>()
  .get("/projects", async (c) =>
    reply(pageOf(await listProjects(c.var.actor), c.req.query(), oldestFirst)),
  )
  .post("/projects", async (c) => reply(await createProject(c.var.actor, await jsonBody(c)), 201))
  .get("/projects/:id", async (c) => reply(await getProject(c.var.actor, c.req.param("id"))))
  .on(["PUT", "PATCH"], "/projects/:id", async (c) =>
    reply(await renameProject(c.var.actor, c.req.param("id"), await jsonBody(c))),
  )
  .delete("/projects/:id", async (c) => {
    await deleteProject(c.var.actor, c.req.param("id"));
    return c.body(null, 204);
  })
  .get("/projects/:id/members", async (c) =>
    reply(
      pageOf(
        await listMembers(c.var.actor, c.req.param("id")),
        c.req.query(),
        ({ name, user_id }) => [name, user_id],
      ),
    ),
  )
  .get("/projects/:id/capabilities", async (c) =>
    reply(
      pageOf(await listCandidates(c.var.actor, c.req.param("id")), c.req.query(), ({ slug }) => [
        slug,
      ]),
    ),
  )
  .get("/projects/:id/capability-map", async (c) =>
    reply(await mapCapabilities(c.var.actor, c.req.param("id"))),
  )
  .get("/templates", async (c) => reply(pageOf(await listTemplates(), c.req.query(), byIndex)));
