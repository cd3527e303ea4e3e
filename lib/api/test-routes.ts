import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const testRoutes = new Hono<ApiEnvironment>();
