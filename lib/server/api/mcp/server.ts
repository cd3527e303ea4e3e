// Loaded on first use. Each request gets a server of its own, so any process can answer it.
import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isInitializeRequest,
  isSpecType,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type McpRequestContext,
} from "@modelcontextprotocol/server";
import { engine } from "@/lib/engine/handle";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { refusalOf } from "../refusal";
import { cancelOnHangUp, outcomeOf } from "../run-outcome";
import { readResource, refusedResult, resultOf } from "./results";
import { cancelCall, listTools, startCall, type Caller } from "./tools";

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
  if (isSpecType.CancelledNotification(parsedBody) && parsedBody.params.requestId !== undefined)
    await cancelCall(caller, parsedBody.params.requestId);
  // Once the SDK has the request its status is 200, and there is no place for Retry-After.
  if (isSpecType.CallToolRequest(parsedBody)) await engine().checkRoom();

  // A stream's headers and heartbeats keep a long call alive. There are no changes to subscribe to.
  const handler = createMcpHandler(({ era }) => createServer(caller, era, request.signal), {
    responseMode: "sse",
    maxSubscriptions: 0,
  });
  const response = await handler.fetch(request, { parsedBody });
  if (isInitializeRequest(parsedBody)) response.headers.set("mcp-session-id", randomUUID());
  return response;
}

/** The SDK would show the message of whatever is thrown. */
export function refuse(thrown: unknown): never {
  const { status, message } = refusalOf(thrown);
  const code = status < 500 ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
  throw new ProtocolError(code, message);
}

function createServer(caller: Caller, era: McpRequestContext["era"], gone: AbortSignal): Server {
  const { actor, projectId } = caller;
  const server = new Server(
    { name: "switchboard", version: "1" },
    { capabilities: { tools: {}, resources: {} } },
  );
  server.setRequestHandler("tools/list", async ({ params }) => ({
    tools: await listTools(caller, params?._meta).catch(refuse),
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    async function report(): Promise<void> {
      if (progressToken === undefined || gone.aborted) return;
      const params = { progressToken, progress: progress++, message: "Running" };
      await mcpReq.notify({ method: "notifications/progress", params });
    }
    try {
      const started = await startCall(caller, mcpReq.id, params);
      // Since the 2026 revision, hanging up is how a client cancels. Before it, that means nothing.
      if (era === "modern") cancelOnHangUp(started.id, gone);
      await report();
      return await resultOf(actor, await outcomeOf(started, gone, report));
    } catch (thrown) {
      const refusal = refusalOf(thrown);
      return refusal.code === "unknown_tool" ? refuse(thrown) : refusedResult(refusal);
    }
  });
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: TEMPLATES }));
  server.setRequestHandler("resources/read", ({ params }) =>
    readResource(actor, projectId, params.uri).catch(refuse),
  );
  return server;
}
