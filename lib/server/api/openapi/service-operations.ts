import { z } from "zod";
import type { Operation } from "./operation";

const description = {
  method: "GET",
  summary: "Read this document",
  access: "public",
  reply: z
    .looseObject({
      openapi: z.string(),
      info: z.looseObject({ title: z.string(), version: z.string() }),
    })
    .meta({ id: "OpenApiDocument" }),
} as const;

export const serviceOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/health",
    id: "getHealth",
    summary: "Learn whether runs can start",
    access: "public",
    reply: z.object({ status: z.literal("ok") }),
  },
  { ...description, path: "/api/v1/openapi.json", id: "getOpenApi" },
  { ...description, path: "/openapi.json", id: "getOpenApiAtRoot" },
];
