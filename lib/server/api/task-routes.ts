import { Hono } from "hono";
import { completeTask } from "@/lib/features/tasks/complete";
import { getTask, listTasks } from "@/lib/features/tasks/read";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const taskRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/tasks", async (c) =>
    reply(await listTasks(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/tasks/:id", async (c) => reply(await getTask(c.var.actor, c.req.param("id"))))
  .post("/tasks/:id/complete", async (c) =>
    reply(await completeTask(c.var.actor, c.req.param("id"), await jsonBody(c))),
  );
