import { z } from "zod";
import { checkHealth } from "../health";
import { jsonReply } from "../request";
import { route, type Area, type Route } from "../route";

const documentSchema = z
  .looseObject({
    openapi: z.string(),
    info: z.looseObject({ title: z.string(), version: z.string() }),
  })
  .meta({ id: "OpenApiDocument" });

/** `areas` is asked for late, because these routes are among them. */
export function serviceRoutes(areas: () => Area[]): Route[] {
  let text: string | undefined;
  const document = {
    summary: "Read this document",
    access: "public",
    reply: documentSchema,
    // The first request builds it, so that no start pays for it.
    async handle(): Promise<Response> {
      const { describeApi } = await import("../openapi/document");
      return jsonReply((text ??= JSON.stringify(describeApi(areas()))), 200);
    },
  } as const;
  return [
    route("GET /api/health", {
      id: "getHealth",
      summary: "Learn whether runs can start",
      access: "public",
      atRoot: true,
      reply: z.object({ status: z.literal("ok") }),
      handle: checkHealth,
    }),
    route("GET /openapi.json", { ...document, id: "getOpenApi" }),
    route("GET /openapi.json", { ...document, id: "getOpenApiAtRoot", atRoot: true }),
  ];
}
