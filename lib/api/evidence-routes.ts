import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const evidenceRoutes = new Hono<ApiEnvironment>();
