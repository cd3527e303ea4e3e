import { randomUUID } from "node:crypto";
import { calledBy, loadOffer } from "@/lib/ai/capabilities/candidates";
import { invalid, notFound, RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { turnIdOf, type ReplayRehearsal } from "@/lib/core/rehearsal";
import { isFinal, type RunUser, type Stubs } from "@/lib/core/run";
import { acceptInput, withoutBound } from "@/lib/core/workflow/bindings";
import type { Graph } from "@/lib/core/workflow/graph";
import { engine, LONGEST_WAIT_MS, type NewExecution } from "@/lib/engine/handle";
import type { RunContext } from "@/lib/engine/records/run";
import { admitUser } from "@/lib/features/executions/admit-user";
import { authorizeDebugging, readExecution } from "@/lib/features/executions/read";
import { findRunnable } from "@/lib/features/executions/runnable";
import { findFiles } from "@/lib/files/stored/find-files";
import { filesById, resolveInput } from "@/lib/files/stored/resolve-input";
import type { Actor } from "@/lib/platform/access/actor";
import { keyIdOf } from "@/lib/platform/access/ownership";
import { prisma } from "@/lib/platform/db/client";
import type { Execution } from "@/lib/platform/db/generated/client";
import { loadCatalog } from "@/lib/projects/catalog";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { listCalls } from "./list-calls";
import { NO_REUSE, planReuse } from "./reuse";
import { replayRequestSchema } from "./views";

type Original = Omit<Execution, "context" | "input" | "output"> & {
  context: RunContext;
  input: JsonObject;
  graph: Graph;
  /** All that reached it, so that the outputs that are reused may name them. */
  fileIds: string[];
};

type Subject = Pick<NewExecution, "pin" | "links" | "input"> & { graph: Graph };

/** Starts a new run that repeats a final one. `body` is a `ReplayRequest`, and `signal` ends its `wait`. */
export async function replayRun(
  actor: Actor,
  executionId: string,
  body: unknown,
  signal?: AbortSignal,
): Promise<ExecutionView> {
  await authorizeDebugging(actor, executionId);
  const { from_step_id, draft, live, wait } = parseRequest(replayRequestSchema, body);
  const original = await loadOriginal(executionId);
  const { projectId, context, fileIds } = original;
  const user = await withPresentGroups(context.user, projectId);
  if (!draft) await admitAgain(actor, original, user);
  const { graph, ...subject } = draft ? await onDraft(actor, original) : asItWas(original);
  const reuse = from_step_id
    ? await planReuse(executionId, from_step_id, original.graph, graph)
    : NO_REUSE;

  const id = randomUUID();
  const earlier = context.rehearsal?.kind === "replay" ? context.rehearsal : undefined;
  await listCalls(id, executionId, reuse.positions, earlier?.id);
  await engine().start({
    ...subject,
    id,
    projectId,
    trigger: "replay",
    triggerDetails: context.triggerDetails,
    user,
    subject: original.subject,
    exemptFrom: context.exemptFrom,
    timezone: context.timezone,
    keyId: keyIdOf(actor),
    fileIds,
    attachments: context.attachments,
    requestHash: null,
    stubs: { ...reuse.stubs, ...pinnedOutputsOf(context) },
    rehearsal: {
      kind: "replay",
      id,
      of: executionId,
      counterparts: [executionId, ...(earlier?.counterparts ?? [])],
      live: live ?? false,
      draft: draft ?? false,
      fromNodeId: reuse.fromNodeId,
      turn: turnOf(original),
    },
  });
  if (wait) await engine().waitWhileRunning(id, LONGEST_WAIT_MS, signal);
  return readExecution(id);
}

async function loadOriginal(id: string): Promise<Original> {
  const row = await prisma().execution.findUnique({
    where: { id },
    omit: { output: true },
    include: { files: { select: { fileId: true } } },
  });
  if (!row) throw notFound("execution");
  const context = row.context as unknown as RunContext;
  if (!isFinal(row.status))
    throw new RequestError(409, "run_not_finished", "It has not ended. Wait, or cancel it first.");
  if (context.rehearsal?.kind === "test")
    throw notReplayable("It is the run of a test or an evaluation. Run that again instead.");
  if (row.trigger === "author")
    throw notReplayable("It is a run of the author. Ask it again in the editor.");
  const { graph } = await loadSnapshot(row.snapshotId);
  if (!graph) throw notReplayable("Its version no longer validates.");
  const fileIds = row.files.map(({ fileId }) => fileId);
  return { ...row, context, input: row.input as JsonObject, graph, fileIds };
}

/** A member who has left a group does not get back in through an old run. */
async function withPresentGroups(user: RunUser | null, projectId: string): Promise<RunUser | null> {
  if (user?.kind !== "member") return user;
  const member = await prisma().member.findFirst({ where: { projectId, userId: user.id } });
  return { ...user, groups: member?.groups ?? [] };
}

/** By the groups that its workflow has now. Test runs and those of its own triggers were exempt, and are. */
async function admitAgain(actor: Actor, original: Original, user: RunUser | null): Promise<void> {
  const {
    projectId,
    workflowId,
    workflowName: name,
    version,
    trigger,
    context,
    snapshotId,
  } = original;
  const wasTriggered = !user && context.triggerDetails && !["openai", "mcp"].includes(trigger);
  if (version === null || wasTriggered) return;
  const current = (await loadCatalog(projectId)).workflowsByKey.get(workflowId);
  const { groups } = await loadSnapshot(current?.snapshotId ?? snapshotId);
  await admitUser(actor, { projectId, name }, groups, user);
}

function notReplayable(message: string): RequestError {
  return new RequestError(422, "not_replayable", message);
}

function asItWas(original: Original): Subject {
  const { workflowId, workflowName, version, snapshotId, context, input, graph } = original;
  const pin = {
    workflow_id: workflowId,
    workflow_name: workflowName,
    version,
    snapshot_id: snapshotId,
  };
  return { pin, links: context.links, input, graph };
}

async function onDraft(actor: Actor, original: Original): Promise<Subject> {
  const { projectId, workflowId } = original;
  if (!(await prisma().workflow.count({ where: { id: workflowId } })))
    throw notReplayable("Its workflow was deleted or never saved, so there is no draft.");
  const workflow = await findWorkflow(actor, workflowId, "builder");
  const { analysis, snapshotId } = await findRunnable(actor, workflow, true, "editor");
  const { name, graph } = analysis;
  if (!graph) throw invalid("invalid_workflow", "It cannot run", analysis.problems);
  const input = await inputFor(graph, original);
  const callsOthers = calledBy(analysis.links).length > 0;
  const links = callsOthers ? (await loadOffer(projectId)).pinLinks(analysis.links) : {};
  const snapshot_id = await snapshotId();
  const pin = { workflow_id: workflowId, workflow_name: name, version: null, snapshot_id };
  return { pin, links, input, graph };
}

/** What the caller sent, as the draft's Start takes it. Bound fields are filled anew. */
async function inputFor(graph: Graph, original: Original): Promise<JsonObject> {
  const sent = withoutBound(original.input, original.graph);
  const accepted = acceptInput(graph, sent, original.context.user);
  const files = filesById(await findFiles(original.fileIds, { projectId: original.projectId }));
  const resolved = accepted.ok
    ? resolveInput(graph.inputSchema, accepted.value, files, "is not a file that the run still has")
    : accepted;
  if (resolved.ok) return resolved.value.input;
  throw invalid("invalid_input", "The draft does not take the run's input", resolved.problems);
}

/** A node that was pinned did not run then, and does not now. */
function pinnedOutputsOf({ stubs = {} }: RunContext): Stubs {
  return Object.fromEntries(Object.entries(stubs).filter(([, { reused }]) => !reused));
}

function turnOf({ id, context }: Original): ReplayRehearsal["turn"] {
  const { conversationId, rehearsal } = context;
  return conversationId ? { conversationId, executionId: turnIdOf({ id, rehearsal }) } : undefined;
}
