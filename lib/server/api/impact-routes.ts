import { Hono } from "hono";
import { getImpact } from "@/lib/features/impact/impact";
import { reply, type ApiEnvironment } from "./request";

export const impactRoutes = new Hono<ApiEnvironment>().get("/workflows/:id/impact", async (c) =>
  reply(await getImpact(c.var.actor, c.req.param("id"), c.req.query())),
);
