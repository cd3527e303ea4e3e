// Loaded on first use. Each request gets a server of its own, so any process can answer it.
import { randomUUID } from "node:crypto";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import {
  CallToolRequestSchema,
  CancelledNotificationSchema,
  ErrorCode,
  isInitializeRequest,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { engine } from "@/lib/engine/handle";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { refusalOf } from "../refusal";
import { outcomeOf } from "../run-outcome";
import { readResource, refusedResult, resultOf } from "./results";
import { cancelCall, listTools, startCall, type Caller } from "./tools";

const RESOURCE_NOT_FOUND = -32002;

const TEMPLATES = [
  { name: "file", uriTemplate: "switchboard://files/{id}", description: "A file in a result." },
  {
    name: "execution",
    uriTemplate: "switchboard://executions/{id}",
    description: "The status and output of a run.",
  },
];

/** `receive` is called only once the actor is let in, so a stranger's body is never read. */
export async function answerMcp(
  actor: Actor,
  projectId: string,
  request: Request,
  receive: () => Promise<unknown>,
): Promise<Response> {
  await authorizeProject(actor, projectId, "member");
  const parsedBody = await receive();
  const caller = { actor, projectId, session: request.headers.get("mcp-session-id") };
  const cancellation = CancelledNotificationSchema.safeParse(parsedBody).data?.params.requestId;
  if (cancellation !== undefined) await cancelCall(caller, cancellation);
  // Once the transport has the request its status is 200, and there is no place for Retry-After.
  if (CallToolRequestSchema.safeParse(parsedBody).success) await engine().checkRoom();

  const transport = new WebStandardStreamableHTTPServerTransport();
  await createServer(caller, request.signal).connect(transport);
  const response = await transport.handleRequest(request, { parsedBody });
  if (isInitializeRequest(parsedBody)) response.headers.set("mcp-session-id", randomUUID());
  return response;
}

/** The SDK would show the message of whatever is thrown. */
function refuse(thrown: unknown): never {
  const { status, message } = refusalOf(thrown);
  const code =
    status === 404
      ? RESOURCE_NOT_FOUND
      : status < 500
        ? ErrorCode.InvalidParams
        : ErrorCode.InternalError;
  throw Object.assign(new Error(message), { code });
}

/** `gone` ends the wait and not the run: in MCP, a lost connection is no cancellation. */
function createServer(caller: Caller, gone: AbortSignal): Server {
  const { actor, projectId } = caller;
  const server = new Server(
    { name: "switchboard", version: "1" },
    { capabilities: { tools: {}, resources: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: await listTools(caller).catch(refuse),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    async function report(): Promise<void> {
      if (progressToken === undefined || gone.aborted) return;
      const params = { progressToken, progress: progress++, message: "Running" };
      await extra.sendNotification({ method: "notifications/progress", params });
    }
    try {
      const started = await startCall(caller, extra.requestId, params);
      await report();
      return await resultOf(actor, await outcomeOf(started, gone, report));
    } catch (thrown) {
      const refusal = refusalOf(thrown);
      if (refusal.code !== "unknown_tool") return refusedResult(refusal);
      throw Object.assign(new Error(refusal.message), { code: ErrorCode.InvalidParams });
    }
  });
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [] }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: TEMPLATES,
  }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    readResource(actor, projectId, params.uri).catch(refuse),
  );
  return server;
}
