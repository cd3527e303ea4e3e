// A proposal is a run of the author. The stored draft changes only when its builder accepts it in the editor.
import { chooseModel } from "@/lib/ai/models/open-model";
import { AUTHOR_TYPE } from "@/lib/core/author-kind";
import { failureOf, notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { isFinal, type RunError, type RunStatus } from "@/lib/core/run";
import { engine } from "@/lib/engine/handle";
import type { Actor, UserActor } from "@/lib/platform/access/actor";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { userOf } from "@/lib/platform/access/run-user";
import { prisma } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { loadWorkflow } from "@/lib/projects/workflows";
import { withinReach } from "./desk";
import {
  authorRequestSchema,
  type AuthorInput,
  type AuthorOutput,
  type Material,
  type Proposal,
} from "./views";
import { MODEL_NEEDED } from "./wording";

const DOCUMENT = {
  name: "Author",
  nodes: [
    { id: "start", type: "start" },
    { id: AUTHOR_TYPE, type: AUTHOR_TYPE },
    { id: "end", type: "end" },
  ],
  edges: [
    { source: "start", target: AUTHOR_TYPE },
    { source: AUTHOR_TYPE, target: "end" },
  ],
};

/** Under an id of their own, the author's runs are never taken for runs of the workflow. */
function authorOf(workflowId: string): string {
  return derivedId(workflowId, AUTHOR_TYPE);
}

function ownRuns(
  actor: UserActor,
  workflowId: string,
): Record<"userKind" | "userId" | "workflowId", string> {
  return { userKind: "member", userId: actor.id, workflowId: authorOf(workflowId) };
}

export async function refuseWithoutModel(projectId: string): Promise<void> {
  const model = await chooseModel(projectId, null).catch(failureOf);
  if ("code" in model || model.offline)
    throw new RequestError(422, "model_needed", "code" in model ? model.message : MODEL_NEEDED);
}

/** Starts the author on the stored draft. The same `key` starts nothing more. */
export async function startProposal(
  actor: UserActor,
  key: string,
  workflowKey: string,
  body: unknown,
  material: Material | null = null,
): Promise<{ execution_id: string; workflow_id: string }> {
  const { id: workflow_id, projectId, name } = await findWorkflow(actor, workflowKey, "builder");
  const { request } = parseRequest(authorRequestSchema, body);
  const id = derivedId(authorOf(workflow_id), actor.id, key, request);
  await refuseWithoutModel(projectId);
  const going = { ...ownRuns(actor, workflow_id), finishedAt: null, id: { not: id } };
  if (await prisma().execution.count({ where: going })) {
    const message =
      "A change to this workflow is being drafted for you already. Wait for it, or stop it in the editor.";
    throw new RequestError(409, "author_busy", message);
  }
  const draft = withinReach((await loadWorkflow(workflow_id)).draft as JsonObject);
  const quoted = material?.execution_ids.map((executionId) => ({ executionId, quotedBy: id }));
  if (quoted) await prisma().quotation.createMany({ data: quoted, skipDuplicates: true });
  await engine().start({
    id,
    projectId,
    pin: {
      workflow_id: authorOf(workflow_id),
      workflow_name: `Author: ${name}`,
      version: null,
      snapshot_id: await storeSnapshot(projectId, DOCUMENT),
    },
    links: {},
    trigger: "author",
    user: await userOf(actor, projectId),
    input: { workflow_id, request, material, draft } satisfies AuthorInput,
    fileIds: [],
    attachments: [],
    requestHash: null,
  });
  return { execution_id: id, workflow_id };
}

/** The actor's latest, unless they have closed it. */
export async function getProposal(actor: Actor, workflowKey: string): Promise<Proposal | null> {
  const workflow = await findWorkflow(actor, workflowKey, "builder");
  if (actor.kind !== "user") return null;
  const run = await prisma().execution.findFirst({
    where: { ...ownRuns(actor, workflow.id), depth: 1 },
    orderBy: { startedAt: "desc" },
    select: {
      ...{ id: true, status: true, input: true, output: true, error: true, closedProposal: true },
      spans: { where: { kind: "tool" }, select: { name: true }, orderBy: { position: "asc" } },
    },
  });
  if (!run || run.closedProposal) return null;
  const { request, draft: base } = run.input as AuthorInput;
  return {
    execution_id: run.id,
    request,
    status: run.status as RunStatus,
    error: (run.error as RunError | null)?.message ?? null,
    calls: run.spans.map(({ name }) => name),
    result:
      run.status === "succeeded" ? { ...(run.output as unknown as AuthorOutput), base } : null,
  };
}

/** Stops it if it is still going. Accepting, rejecting and stopping all end here. */
export async function closeProposal(
  actor: UserActor,
  workflowKey: string,
  executionId: string,
): Promise<void> {
  const workflow = await findWorkflow(actor, workflowKey, "builder");
  const where = { ...ownRuns(actor, workflow.id), id: executionId };
  const run =
    isPossibleId(executionId) &&
    (await prisma().execution.findFirst({ where, select: { status: true } }));
  if (!run) throw notFound("proposal");
  if (!isFinal(run.status)) await engine().cancel(executionId, actor.name);
  await prisma().closedProposal.createMany({ data: { executionId }, skipDuplicates: true });
}
