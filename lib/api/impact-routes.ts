import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const impactRoutes = new Hono<ApiEnvironment>();
