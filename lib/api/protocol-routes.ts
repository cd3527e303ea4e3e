import { Hono } from "hono";

/** The OpenAI and MCP addresses. They check keys themselves, to refuse in their own shapes. */
export function protocolRoutes(_localKey: string): Hono {
  return new Hono();
}
