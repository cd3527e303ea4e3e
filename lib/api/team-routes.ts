import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const teamRoutes = new Hono<ApiEnvironment>();
