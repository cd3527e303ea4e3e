// The two ways in: an OpenAPI document, and an MCP server's tools.
import { browseTools } from "@/lib/ai/mcp/browse";
import type { McpTool } from "@/lib/ai/mcp/views";
import { withDeadline } from "@/lib/core/deadline";
import { charsetOf, decodeText } from "@/lib/core/decode-text";
import { invalid, RequestError, StepError, type Warning } from "@/lib/core/errors";
import { textOf, type JsonObject } from "@/lib/core/json";
import { exceededLimit, MEGABYTE, overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { originOf } from "@/lib/platform/egress/credential-schema";
import { exchange } from "@/lib/platform/egress/exchange";
import { givingWay } from "@/lib/platform/give-way";
import { offload } from "@/lib/platform/offload/offload";
import { settings } from "@/lib/platform/settings/settings";
import { listCredentials } from "@/lib/projects/credentials";
import type { CredentialView } from "@/lib/projects/settings-views";
import { addOperation, choose } from "./choose";
import { importListing } from "./import-listing";
import type { Listing, Operation } from "./operation";
import { inWords, plainProse } from "./prose";
import { mcpRequestSchema, openApiRequestSchema, type ServiceReport } from "./shapes";
import { startSchema } from "./start-schema";

const FETCH_SECONDS = 30;
const READING = { timeoutMs: 120_000, memoryBytes: 1024 * MEGABYTE };

export async function importOpenApi(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<ServiceReport> {
  await authorizeProject(actor, projectId, "builder");
  const { document: given, base_url, ...choices } = parseRequest(openApiRequestSchema, body);
  const { limits } = settings();
  const exceeded = exceededLimit(given, limits);
  if (exceeded) throw overLimit("The document", limits, exceeded);
  const credential = await findCredential(actor, projectId, choices.credential);
  const address = typeof given === "string" && /^https?:\/\/\S+$/i.test(given) ? given : null;
  const listing = await refusing(async () => {
    const document = address ? await fetchDocument(projectId, address, credential) : given;
    return offload(
      "readOpenApi",
      { document, address, wanted: choices.operations ?? null },
      READING,
    );
  });
  listing.warnings.push(
    ...originWarnings(
      credential,
      listing.operations.map((it) => base_url ?? it.server ?? ""),
    ),
  );
  const name = choices.name ?? listing.name;
  const chosen = {
    ...(base_url && { base_url }),
    ...(credential && { credential: credential.name }),
  };
  return importListing(
    actor,
    projectId,
    listing,
    { identity: name, name, nodeType: "http", chosen },
    choices,
  );
}

export async function importMcpTools(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<ServiceReport> {
  await authorizeProject(actor, projectId, "builder");
  const { url, ...choices } = parseRequest(mcpRequestSchema, body);
  const credential = await findCredential(actor, projectId, choices.credential);
  const tools = await browseTools(actor, projectId, { url, credential: credential?.id ?? null });
  const offered = tools.map((tool) => tool.name);
  const name = choices.name ?? nameOfServer(url);
  const listing: Listing = { name, offered, operations: [], skipped: [], warnings: [] };
  const entries = tools.map((tool) => ({ key: tool.name, id: tool.name, tool }));
  for await (const entry of givingWay(
    await refusing(async () => choose(entries, choices.operations)),
  ))
    addOperation(listing, entry, () => toolOperation(entry.tool));
  const chosen = { url, ...(credential && { credential: credential.name }) };
  const identity = choices.name ?? url;
  return importListing(
    actor,
    projectId,
    listing,
    { identity, name, nodeType: "mcp_tool", chosen },
    choices,
  );
}

/** "crm" for https://mcp.crm.example/tools. */
function nameOfServer(url: string): string {
  const labels = URL.canParse(url) ? new URL(url).hostname.split(".") : [];
  return (
    labels.find((label) => /^(?!(mcp|api|www|localhost)$)[a-z]/.test(label))?.slice(0, 100) ?? "MCP"
  );
}

function toolOperation({ name, description, input_schema, read_only }: McpTool): Operation {
  const inputSchema: JsonObject = { ...startSchema(input_schema, input_schema), type: "object" };
  return {
    key: name,
    id: name,
    name: inWords(name) || "Tool",
    description: plainProse(description, 1000),
    tags: [],
    writes: !read_only,
    inputSchema,
    config: { tool: name, arguments: "{{ input }}" },
  };
}

async function findCredential(
  actor: Actor,
  projectId: string,
  key: string | null | undefined,
): Promise<CredentialView | undefined> {
  if (!key) return undefined;
  const found = (await listCredentials(actor, projectId)).find(
    ({ id, name }) => id === key || name === key,
  );
  if (found) return found;
  const problem = {
    code: "unknown_credential",
    message: `This project has no credential "${key}".`,
    node_id: null,
    path: "credential",
  };
  throw invalid(problem.code, "Nothing was imported", [problem]);
}

function originWarnings(credential: CredentialView | undefined, servers: string[]): Warning[] {
  const origins = new Set(servers.filter((it) => /^https?:/i.test(it)).map(originOf));
  const [closed] = [...origins].filter(
    (origin) => credential && !credential.origins.includes(origin),
  );
  const message = `The credential "${textOf(credential?.name)}" may not be sent to ${closed}, so these workflows fail until an admin adds that origin to it.`;
  return closed ? [{ code: "credential_origin", message }] : [];
}

/** The credential goes along only if the document is at one of its own origins. */
async function fetchDocument(
  projectId: string,
  url: string,
  credential: CredentialView | undefined,
): Promise<string> {
  const request = {
    ...{ projectId, url, method: "GET", rehearsal: undefined },
    credential: credential?.origins.includes(originOf(url)) ? credential.id : null,
    maxBytes: settings().limits.payloadBytes,
  };
  const timedOut = (): StepError =>
    new StepError(
      "http_timeout",
      `The document's address gave no whole reply within ${FETCH_SECONDS} s.`,
    );
  const { status, headers, bytes } = await withDeadline(
    new AbortController().signal,
    Date.now() + FETCH_SECONDS * 1000,
    timedOut,
    (signal) => exchange({ ...request, signal }),
  );
  if (status >= 300)
    throw new StepError("http_error", `The document's address answered ${status}.`);
  return decodeText(bytes, charsetOf(headers["content-type"] ?? ""));
}

/** What would fail a step refuses the request here. */
async function refusing<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    const lead = error.code.startsWith("job_") ? "The document could not be read. " : "";
    throw new RequestError(422, error.code, lead + error.message);
  }
}
