import { z } from "zod";
import { requestSchema as mcpServerSchema } from "@/lib/ai/mcp/browse";
import { mcpToolSchema } from "@/lib/ai/mcp/views";
import { connectionTestSchema } from "@/lib/ai/models/test-connection";
import { CREDENTIAL_SCHEMAS } from "@/lib/platform/egress/credential-schema";
import { connectionInputSchema, connectionUpdateSchema } from "@/lib/projects/connection-schema";
import { connectionSchema, credentialSchema, variableSchema } from "@/lib/projects/settings-views";
import { variableInputSchema, variableUpdateSchema } from "@/lib/projects/variables-schema";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import { withPut, type Operation } from "./operation";

const credentialTypes = Object.values(CREDENTIAL_SCHEMAS) as z.ZodObject[];

/** The route lays a change over the credential, and parses the whole. */
const credentialChangeSchema = z.union(
  credentialTypes.map(({ shape }) => z.strictObject(shape).partial()),
);

export const settingsOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/llm-configs",
    id: "listConnections",
    summary: "List model connections",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(connectionSchema),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/llm-configs",
    id: "createConnection",
    summary: "Add a model connection",
    access: "admin",
    description: "All but an `offline` one need `base_url` and `model`.",
    body: connectionInputSchema,
    status: 201,
    reply: connectionSchema,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/llm-configs/test",
    id: "testNewConnection",
    summary: "Try a model connection without saving it",
    access: "admin",
    body: connectionUpdateSchema,
    reply: connectionTestSchema,
  },
  {
    method: "POST",
    path: "/api/v1/llm-configs/{id}/test",
    id: "testConnection",
    summary: "Try a model connection, with changes that are not saved",
    access: "admin",
    body: connectionUpdateSchema,
    reply: connectionTestSchema,
  },
  {
    method: "GET",
    path: "/api/v1/llm-configs/{id}",
    id: "getConnection",
    summary: "Read a model connection, without its secrets",
    access: "builder",
    reply: connectionSchema,
  },
  ...withPut({
    method: "PATCH",
    path: "/api/v1/llm-configs/{id}",
    id: "updateConnection",
    summary: "Change a model connection",
    access: "admin",
    description: "A field that is left out stays, and `null` clears it.",
    body: connectionUpdateSchema,
    reply: connectionSchema,
  }),
  {
    method: "DELETE",
    path: "/api/v1/llm-configs/{id}",
    id: "deleteConnection",
    summary: "Delete a model connection",
    access: "admin",
    status: 204,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/credentials",
    id: "listCredentials",
    summary: "List credentials, without their secrets",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(credentialSchema),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/credentials",
    id: "createCredential",
    summary: "Add a credential",
    access: "admin",
    body: z.union(credentialTypes),
    status: 201,
    reply: credentialSchema,
  },
  {
    method: "GET",
    path: "/api/v1/credentials/{id}",
    id: "getCredential",
    summary: "Read a credential, without its secrets",
    access: "builder",
    reply: credentialSchema,
  },
  ...withPut({
    method: "PATCH",
    path: "/api/v1/credentials/{id}",
    id: "updateCredential",
    summary: "Change a credential",
    access: "admin",
    description: "A field that is left out stays. A new address needs the secret again.",
    body: credentialChangeSchema,
    reply: credentialSchema,
  }),
  {
    method: "DELETE",
    path: "/api/v1/credentials/{id}",
    id: "deleteCredential",
    summary: "Delete a credential",
    access: "admin",
    status: 204,
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/mcp-tools",
    id: "listMcpTools",
    summary: "List the tools of an outside MCP server",
    access: "builder",
    body: mcpServerSchema,
    query: pageQuerySchema,
    reply: listOf(mcpToolSchema),
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/variables",
    id: "listVariables",
    summary: "List variables",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(variableSchema),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/variables",
    id: "createVariable",
    summary: "Add a variable",
    access: "builder",
    body: variableInputSchema,
    status: 201,
    reply: variableSchema,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/variables/{name}",
    id: "getVariable",
    summary: "Read a variable",
    access: "builder",
    reply: variableSchema,
  },
  {
    method: "PUT",
    path: "/api/v1/projects/{id}/variables/{name}",
    id: "setVariable",
    summary: "Set a variable",
    access: "builder",
    body: variableUpdateSchema,
    reply: variableSchema,
  },
  {
    method: "DELETE",
    path: "/api/v1/projects/{id}/variables/{name}",
    id: "deleteVariable",
    summary: "Delete a variable",
    access: "builder",
    status: 204,
  },
];
