import type { CallToolRequest, RequestId, Tool } from "@modelcontextprotocol/server";
import { listOpenWorkflows } from "@/lib/ai/capabilities/open-workflows";
import { RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { cutText, isJsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import { cancelExecution } from "@/lib/features/executions/read";
import { workflowRunSchema } from "@/lib/features/executions/run-request";
import { startExecution } from "@/lib/features/executions/start";
import type { Actor } from "@/lib/platform/access/actor";
import type { NamedUser } from "@/lib/platform/access/run-user";
import { prisma } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";

export interface Caller {
  actor: Actor;
  projectId: string;
  /** Stored nowhere. Before the 2026 revision, it keeps apart the request ids of clients that share a key. */
  session: string | null;
}

type Meta = Record<string, unknown> | undefined;

const namedUserSchema = workflowRunSchema.pick({ user_id: true, user_groups: true });

function userIn(meta: Meta): NamedUser {
  const [user_id, user_groups] = [meta?.["switchboard/user_id"], meta?.["switchboard/user_groups"]];
  return parseRequest(namedUserSchema, { user_id, user_groups });
}

export async function listTools({ actor, projectId }: Caller, meta: Meta): Promise<Tool[]> {
  const open = await listOpenWorkflows(actor, projectId, "mcp", userIn(meta));
  return open.map(({ snapshot, tool }) => {
    // A client refuses the whole list for one property whose schema is `true` or `false`.
    const properties = Object.entries(propertiesOf(tool.parameters)).map(
      ([name, schema]) =>
        [name, isJsonObject(schema) ? schema : schema ? {} : { not: {} }] as const,
    );
    return {
      name: tool.name,
      title: snapshot.name,
      description: tool.description,
      inputSchema: {
        ...tool.parameters,
        type: "object",
        properties: Object.fromEntries(properties),
      },
    };
  });
}

/** Stored with the run, so that whichever process hears of a cancellation finds it. */
function callId({ actor, session }: Caller, requestId: RequestId): string {
  return derivedId(actor.kind === "instance" ? actor.name : actor.id, session ?? "", requestId);
}

export async function startCall(
  caller: Caller,
  requestId: RequestId,
  params: CallToolRequest["params"],
): Promise<ExecutionView> {
  const user = userIn(params._meta);
  const open = await listOpenWorkflows(caller.actor, caller.projectId, "mcp", user);
  const workflow = open.find(({ tool }) => tool.name === params.name);
  if (!workflow) {
    const known = cutText(open.map(({ tool }) => tool.name).join(", "), 4000) || "none";
    throw new RequestError(
      404,
      "unknown_tool",
      `There is no tool "${cutText(params.name, 100)}". The tools are: ${known}.`,
    );
  }
  const body = { input: params.arguments ?? {}, ...user };
  const triggerDetails = { id: callId(caller, requestId), headers: {} };
  return startExecution(caller.actor, workflow.id, body, { trigger: "mcp", triggerDetails });
}

export async function cancelCall(caller: Caller, requestId: RequestId): Promise<void> {
  if (!caller.session) return;
  const runs = await prisma().execution.findMany({
    where: {
      projectId: caller.projectId,
      trigger: "mcp",
      status: { in: ["queued", "running"] },
      context: { path: ["triggerDetails", "id"], equals: callId(caller, requestId) },
    },
    select: { id: true },
  });
  for (const { id } of runs) await cancelExecution(caller.actor, id);
}
