"use server";

import { importMcpTools, importOpenApi } from "@/lib/features/imports/import-service";
import type { McpRequest, OpenApiRequest } from "@/lib/features/imports/shapes";
import { refreshingAction } from "./action";

export const importOpenApiAction = refreshingAction(
  (actor, projectId: string, request: OpenApiRequest) => importOpenApi(actor, projectId, request),
);

export const importMcpToolsAction = refreshingAction(
  (actor, projectId: string, request: McpRequest) => importMcpTools(actor, projectId, request),
);
