import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const triggerRoutes = new Hono<ApiEnvironment>();
