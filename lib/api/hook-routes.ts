import { Hono } from "hono";

/** Under `/api/hooks`. The token in the address is the only key. */
export const hookRoutes = new Hono();
