import { Hono } from "hono";
import { jsonReply } from "./request";

let text: Promise<string> | undefined;

/** The description is loaded and built by the first request for it, so that no start pays for it. */
async function serveDocument(): Promise<Response> {
  text ??= import("./openapi/document").then(({ describeApi }) => JSON.stringify(describeApi()));
  return jsonReply(await text, 200);
}

export const openApiRoutes = new Hono()
  .get("/openapi.json", serveDocument)
  .get("/api/v1/openapi.json", serveDocument);
