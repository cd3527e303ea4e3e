import { Hono } from "hono";
import { deliver } from "@/lib/features/triggers/deliver";
import { reply } from "./request";

/** Under `/api/hooks`. The token in the address is the only key. */
export const hookRoutes = new Hono().post("/:token", async (c) =>
  reply(await deliver(c.req.param("token"), c.req.raw, c.req.query()), 202),
);
