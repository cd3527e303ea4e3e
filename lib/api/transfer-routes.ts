import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const transferRoutes = new Hono<ApiEnvironment>();
