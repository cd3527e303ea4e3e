import { z } from "zod";
import { browseTools, requestSchema as mcpServerSchema } from "@/lib/ai/mcp/browse";
import { mcpToolSchema } from "@/lib/ai/mcp/views";
import {
  createConnection,
  deleteConnection,
  getConnection,
  listConnections,
  updateConnection,
} from "@/lib/ai/models/connections";
import {
  connectionTestSchema,
  listServerModels,
  serverModelsSchema,
  testConnection,
} from "@/lib/ai/models/test-connection";
import {
  downloadLocalModel,
  getLocalModel,
  withModelOnItsWay,
} from "@/lib/ai/models/embedding/local-models";
import { CREDENTIAL_SCHEMAS } from "@/lib/platform/egress/credential-schema";
import { connectionInputSchema, connectionUpdateSchema } from "@/lib/projects/connection-schema";
import {
  createCredential,
  deleteCredential,
  getCredential,
  listCredentials,
  updateCredential,
} from "@/lib/projects/credentials";
import {
  connectionSchema,
  credentialSchema,
  localModelStatusSchema,
  variableSchema,
} from "@/lib/projects/settings-views";
import {
  createVariable,
  deleteVariable,
  getVariable,
  listVariables,
  setVariable,
} from "@/lib/projects/variables";
import { variableInputSchema, variableUpdateSchema } from "@/lib/projects/variables-schema";
import { byName, oldestFirst } from "../paging";
import { listRoute, route, type Route } from "../route";
import { deletion, isForced } from "./deletion";

const credentialTypes = Object.values(CREDENTIAL_SCHEMAS) as z.ZodObject[];

/** The route lays a change over the credential, and parses the whole. */
const credentialChangeSchema = z.union(
  credentialTypes.map(({ shape }) => z.strictObject(shape).partial()),
);

export const settingsRoutes: Route[] = [
  listRoute("GET /projects/{id}/llm-configs", {
    id: "listConnections",
    summary: "List model connections",
    access: "builder",
    item: connectionSchema,
    order: oldestFirst,
    handle: ({ actor, id }) => listConnections(actor, id),
  }),
  route("POST /projects/{id}/llm-configs", {
    id: "createConnection",
    summary: "Add a model connection",
    description:
      "All but an `offline` or `local` one need `base_url` and `model`. A `local` one starts the download of its model.",
    access: "admin",
    body: connectionInputSchema,
    status: 201,
    reply: connectionSchema,
    handle: ({ actor, id, body }) => withModelOnItsWay(createConnection(actor, id, body)),
  }),
  route("POST /projects/{id}/llm-configs/test", {
    id: "testNewConnection",
    summary: "Try a model connection without saving it",
    access: "admin",
    body: connectionUpdateSchema,
    reply: connectionTestSchema,
    handle: ({ actor, id, body, request }) =>
      testConnection(actor, { projectId: id }, body, request.signal),
  }),
  route("POST /llm-configs/{id}/test", {
    id: "testConnection",
    summary: "Try a model connection, with changes that are not saved",
    access: "admin",
    body: connectionUpdateSchema,
    reply: connectionTestSchema,
    handle: ({ actor, id, body, request }) => testConnection(actor, { id }, body, request.signal),
  }),
  route("POST /projects/{id}/llm-configs/models", {
    id: "listModelsOfNewConnection",
    summary: "List the models of a server, without saving a connection",
    access: "admin",
    body: connectionUpdateSchema,
    reply: serverModelsSchema,
    handle: ({ actor, id, body, request }) =>
      listServerModels(actor, { projectId: id }, body, request.signal),
  }),
  route("POST /llm-configs/{id}/models", {
    id: "listModelsOfConnection",
    summary: "List the models of a connection's server, with changes that are not saved",
    access: "admin",
    body: connectionUpdateSchema,
    reply: serverModelsSchema,
    handle: ({ actor, id, body, request }) => listServerModels(actor, { id }, body, request.signal),
  }),
  route("GET /llm-configs/{id}", {
    id: "getConnection",
    summary: "Read a model connection, without its secrets",
    access: "builder",
    reply: connectionSchema,
    handle: ({ actor, id }) => getConnection(actor, id),
  }),
  route("GET /llm-configs/{id}/download", {
    id: "getLocalModel",
    summary: "Read how far the model of a `local` connection is downloaded",
    access: "builder",
    reply: localModelStatusSchema,
    handle: ({ actor, id }) => getLocalModel(actor, id),
  }),
  route("POST /llm-configs/{id}/download", {
    id: "downloadLocalModel",
    summary: "Download the model of a `local` connection, unless it is there or on its way",
    access: "admin",
    reply: localModelStatusSchema,
    handle: ({ actor, id }) => downloadLocalModel(actor, id),
  }),
  route("PATCH /llm-configs/{id}", {
    id: "updateConnection",
    summary: "Change a model connection",
    description: "A field that is left out stays, and `null` clears it.",
    access: "admin",
    alsoPut: true,
    body: connectionUpdateSchema,
    reply: connectionSchema,
    handle: ({ actor, id, body }) => withModelOnItsWay(updateConnection(actor, id, body)),
  }),
  route("DELETE /llm-configs/{id}", {
    id: "deleteConnection",
    summary: "Delete a model connection",
    access: "admin",
    ...deletion,
    handle: ({ actor, id, query }) => deleteConnection(actor, id, isForced(query)),
  }),
  listRoute("GET /projects/{id}/credentials", {
    id: "listCredentials",
    summary: "List credentials, without their secrets",
    access: "builder",
    item: credentialSchema,
    order: byName,
    handle: ({ actor, id }) => listCredentials(actor, id),
  }),
  route("POST /projects/{id}/credentials", {
    id: "createCredential",
    summary: "Add a credential",
    access: "admin",
    body: z.union(credentialTypes),
    status: 201,
    reply: credentialSchema,
    handle: ({ actor, id, body }) => createCredential(actor, id, body),
  }),
  route("GET /credentials/{id}", {
    id: "getCredential",
    summary: "Read a credential, without its secrets",
    access: "builder",
    reply: credentialSchema,
    handle: ({ actor, id }) => getCredential(actor, id),
  }),
  route("PATCH /credentials/{id}", {
    id: "updateCredential",
    summary: "Change a credential",
    description: "A field that is left out stays. A new address needs the secret again.",
    access: "admin",
    alsoPut: true,
    body: credentialChangeSchema,
    reply: credentialSchema,
    handle: ({ actor, id, body }) => updateCredential(actor, id, body),
  }),
  route("DELETE /credentials/{id}", {
    id: "deleteCredential",
    summary: "Delete a credential",
    access: "admin",
    ...deletion,
    handle: ({ actor, id, query }) => deleteCredential(actor, id, isForced(query)),
  }),
  listRoute("POST /projects/{id}/mcp-tools", {
    id: "listMcpTools",
    summary: "List the tools of an outside MCP server",
    access: "builder",
    body: mcpServerSchema,
    item: mcpToolSchema,
    order: byName,
    handle: ({ actor, id, body }) => browseTools(actor, id, body),
  }),
  listRoute("GET /projects/{id}/variables", {
    id: "listVariables",
    summary: "List variables",
    access: "builder",
    item: variableSchema,
    order: byName,
    handle: ({ actor, id }) => listVariables(actor, id),
  }),
  route("POST /projects/{id}/variables", {
    id: "createVariable",
    summary: "Add a variable",
    access: "builder",
    body: variableInputSchema,
    status: 201,
    reply: variableSchema,
    handle: ({ actor, id, body }) => createVariable(actor, id, body),
  }),
  route("GET /projects/{id}/variables/{name}", {
    id: "getVariable",
    summary: "Read a variable",
    access: "builder",
    reply: variableSchema,
    handle: ({ actor, id, name }) => getVariable(actor, id, name),
  }),
  route("PUT /projects/{id}/variables/{name}", {
    id: "setVariable",
    summary: "Set a variable",
    access: "builder",
    body: variableUpdateSchema,
    reply: variableSchema,
    handle: ({ actor, id, name, body }) => setVariable(actor, id, name, body),
  }),
  route("DELETE /projects/{id}/variables/{name}", {
    id: "deleteVariable",
    summary: "Delete a variable",
    access: "builder",
    ...deletion,
    handle: ({ actor, id, name, query }) => deleteVariable(actor, id, name, isForced(query)),
  }),
];
