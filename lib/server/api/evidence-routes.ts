import { Hono } from "hono";
import { getEvidence } from "@/lib/features/evidence/read";
import { reply, type ApiEnvironment } from "./request";

export const evidenceRoutes = new Hono<ApiEnvironment>().get(
  "/executions/:id/steps/:step/evidence",
  async (c) => reply(await getEvidence(c.var.actor, c.req.param("id"), c.req.param("step"))),
);
