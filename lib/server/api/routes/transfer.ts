import { z } from "zod";
import { importMcpTools, importOpenApi } from "@/lib/features/imports/import-service";
import {
  mcpRequestSchema,
  openApiRequestSchema,
  serviceReportSchema,
} from "@/lib/features/imports/shapes";
import { documentSchema } from "@/lib/features/transfer/document-schema";
import { exportWorkflows } from "@/lib/features/transfer/export";
import { importWorkflows } from "@/lib/features/transfer/import";
import {
  exportQuerySchema,
  exportSchema,
  importReportSchema,
  importRequestSchema,
} from "@/lib/features/transfer/shapes";
import { jsonReply } from "../request";
import { route, type Route } from "../route";

let schemaText: string | undefined;

export const transferRoutes: Route[] = [
  route("GET /projects/{id}/export", {
    id: "exportWorkflows",
    summary: "Export workflows as files",
    description: "One stable file a workflow, with slugs and names in place of ids.",
    access: "builder",
    query: exportQuerySchema,
    reply: exportSchema,
    handle: ({ actor, id, query }) => exportWorkflows(actor, id, query),
  }),
  route("POST /projects/{id}/import", {
    id: "importWorkflows",
    summary: "Import workflow files",
    description:
      "Creates or updates by slug, all or nothing. Each problem of a refusal has a `file` and a `line`. With `publish`, the files are tested together first: a failure is a 422 `tests_failed` with the `report` and the `impact`, unless `force` is true.",
    access: "builder",
    body: importRequestSchema,
    reply: importReportSchema,
    handle: ({ actor, id, body }) => importWorkflows(actor, id, body),
  }),
  route("POST /projects/{id}/imports/openapi", {
    id: "importOpenApi",
    summary: "Make workflows from an OpenAPI document",
    description:
      "One for each operation. Importing again updates them, and keeps what builders have edited.",
    access: "builder",
    body: openApiRequestSchema,
    reply: serviceReportSchema,
    handle: ({ actor, id, body }) => importOpenApi(actor, id, body),
  }),
  route("POST /projects/{id}/imports/mcp", {
    id: "importMcpTools",
    summary: "Make workflows from an MCP server's tools",
    access: "builder",
    body: mcpRequestSchema,
    reply: serviceReportSchema,
    handle: ({ actor, id, body }) => importMcpTools(actor, id, body),
  }),
  // Editors fetch it by themselves, and it says nothing of any project.
  route("GET /workflow.schema.json", {
    id: "getWorkflowSchema",
    summary: "The JSON Schema of a workflow document",
    access: "public",
    reply: z.looseObject({ $schema: z.string() }),
    handle: async () => jsonReply((schemaText ??= JSON.stringify(documentSchema())), 200),
  }),
];
