// Loaded on first use. It has an address of its own, so that a client which only calls workflows is never offered an edit.
import { createMcpHandler, Server, type Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import { objectOf, textOf } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { openStored, type Desk } from "@/lib/features/author/desk";
import { GUIDE } from "@/lib/features/author/guide";
import { findTool, replyOf, specOf, TOOLS, type AuthorTool } from "@/lib/features/author/tools";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { refuse } from "./server";

const naming = z.looseObject({ workflow: z.string().describe("The workflow's slug or id.") });

/** `receive` is called only once the actor is let in, so a stranger's body is never read. */
export async function answerAuthorMcp(
  actor: Actor,
  projectId: string,
  request: Request,
  receive: () => Promise<unknown>,
): Promise<Response> {
  await authorizeProject(actor, projectId, "builder");
  const parsedBody = await receive();
  const handler = createMcpHandler(
    () => createServer({ actor, projectId, signal: request.signal }),
    {
      responseMode: "sse",
      maxSubscriptions: 0,
    },
  );
  return handler.fetch(request, { parsedBody });
}

type Caller = Omit<Desk, "open">;

function createServer(caller: Caller): Server {
  const server = new Server(
    { name: "switchboard-author", version: "1" },
    { capabilities: { tools: {} }, instructions: GUIDE },
  );
  server.setRequestHandler("tools/list", () => ({ tools: TOOLS.map(listed) }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const { content, failed } = await call(caller, params.name, params.arguments).catch(refuse);
    return { content: [{ type: "text", text: content }], isError: failed };
  });
  return server;
}

function listed(tool: AuthorTool): Tool {
  const named = tool.needsDraft ? tool.parameters.extend(naming.shape) : tool.parameters;
  const { name, description, parameters } = specOf({ ...tool, parameters: named });
  const annotations = { readOnlyHint: !tool.changes, openWorldHint: false };
  return { name, description, annotations, inputSchema: { ...parameters, type: "object" } };
}

async function call(caller: Caller, name: string, given: unknown): ReturnType<typeof replyOf> {
  const tool = findTool(TOOLS, name);
  return replyOf(() => {
    const { workflow, ...rest } = tool.needsDraft
      ? parseRequest(naming, given ?? {})
      : objectOf(given);
    const open: Desk["open"] = () => openStored(caller.actor, caller.projectId, textOf(workflow));
    return tool.run(objectOf(rest), { ...caller, open });
  });
}
