import { z } from "zod";
import {
  exportQuerySchema,
  exportSchema,
  importReportSchema,
  importRequestSchema,
} from "@/lib/features/transfer/shapes";
import type { Operation } from "./operation";

export const transferOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/export",
    id: "exportWorkflows",
    summary: "Export workflows as files",
    description: "One stable file a workflow, with slugs and names in place of ids.",
    access: "builder",
    query: exportQuerySchema,
    reply: exportSchema,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/import",
    id: "importWorkflows",
    summary: "Import workflow files",
    description:
      "Creates or updates by slug, all or nothing. Each problem of a refusal has a `file` and a `line`.",
    access: "builder",
    body: importRequestSchema,
    reply: importReportSchema,
  },
  {
    method: "GET",
    path: "/api/v1/workflow.schema.json",
    id: "getWorkflowSchema",
    summary: "The JSON Schema of a workflow document",
    access: "public",
    reply: z.looseObject({ $schema: z.string() }),
  },
];
