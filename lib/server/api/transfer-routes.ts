import { Hono } from "hono";
import { exportWorkflows } from "@/lib/features/transfer/export";
import { importWorkflows } from "@/lib/features/transfer/import";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const transferRoutes = new Hono<ApiEnvironment>()
  .get("/projects/:id/export", async (c) =>
    reply(await exportWorkflows(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .post("/projects/:id/import", async (c) =>
    reply(await importWorkflows(c.var.actor, c.req.param("id"), await jsonBody(c))),
  );
