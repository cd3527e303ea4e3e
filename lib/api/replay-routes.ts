import { Hono } from "hono";
import type { ApiEnvironment } from "./request";

export const replayRoutes = new Hono<ApiEnvironment>();
