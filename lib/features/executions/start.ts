import { randomUUID } from "node:crypto";
import { calledBy, loadOffer } from "@/lib/ai/capabilities/candidates";
import { invalid, RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { exceededLimit, measure, overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import type { TriggerDetails } from "@/lib/core/run";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { acceptInput } from "@/lib/core/workflow/bindings";
import { messageFormOf, messageIn } from "@/lib/core/workflow/message";
import { asDocument } from "@/lib/core/workflow/read-document";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { engine, LONGEST_WAIT_MS, type NewExecution } from "@/lib/engine/handle";
import { resolveGivenFiles } from "@/lib/files/stored/given-files";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { keyIdOf } from "@/lib/platform/access/ownership";
import { UNNAMED } from "@/lib/platform/access/run-access";
import { userOf } from "@/lib/platform/access/run-user";
import { prisma } from "@/lib/platform/db/client";
import { giveWayAfter } from "@/lib/platform/give-way";
import { derivedId } from "@/lib/platform/ids";
import { settings } from "@/lib/platform/settings/settings";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { admitSpending } from "./admit-spending";
import { draftExemption, ownExemption } from "./admit-user";
import { pinnedInput, stubsOf, withStubs } from "./pinned-outputs";
import { readExecution } from "./read";
import { documentRunSchema, workflowRunSchema, type RunRequest } from "./run-request";
import { findRunnable, runnableDraft, type Runnable, type StartTrigger } from "./runnable";
import { planTurn } from "./turn";
import { wordedFor } from "./worded-for";

/** A person is at the other end of these, whether or not the caller names them. */
const SPOKEN_TRIGGERS: StartTrigger[] = ["chat", "openai", "mcp"];

export interface StartOptions {
  /** `editor` is a test run of the draft; `chat` is a person running it from the pages. */
  trigger: StartTrigger;
  triggerDetails?: TriggerDetails;
  idempotencyKey?: string;
  /** The run that it tells of, and whose words that holds. */
  source?: Pick<NewExecution, "sourceId" | "subject">;
  /** `conversation_id` is an id just made for a new conversation, and not a name. */
  opensConversation?: boolean;
  /** Ends a `wait` early. The run goes on. */
  signal?: AbortSignal;
}

/** Runs the published version of a workflow, or with `draft: true` a copy of its draft. */
export async function startExecution(
  actor: Actor,
  workflowKey: string,
  body: unknown,
  options: StartOptions,
): Promise<ExecutionView> {
  const workflow = await findWorkflow(actor, workflowKey, "member");
  const request = parseRequest(workflowRunSchema, body);
  return accept(actor, workflow.id, request, options, () =>
    findRunnable(actor, workflow, request.draft ?? false, options.trigger, request),
  );
}

/** For an input that depends on what is stored. A repeat is told by `request` alone, and skips `find`. */
export function startTurn(
  actor: Actor,
  workflowId: string,
  request: RunRequest,
  options: StartOptions,
  find: () => Promise<Runnable & { input: JsonObject }>,
): Promise<ExecutionView> {
  return accept(actor, workflowId, request, options, find);
}

/** Runs a document without saving it. It stands in for the workflow that has its slug, if any. */
export async function startDocumentExecution(
  actor: Actor,
  projectId: string,
  body: unknown,
  options: StartOptions,
): Promise<ExecutionView> {
  await authorizeProject(actor, projectId, "builder");
  const request = parseRequest(documentRunSchema, body);
  const document = asDocument(request.document, settings().limits);
  return accept(actor, projectId, request, options, async () => {
    const slug = wantedSlug(document);
    const stored =
      slug &&
      (await prisma().workflow.findFirst({ where: { projectId, slug }, select: { id: true } }));
    const id = stored ? stored.id : derivedId(projectId, JSON.stringify(document.name ?? null));
    return runnableDraft({ id, projectId, slug }, document);
  });
}

/** `keySpace` is the workflow or project within which an Idempotency-Key is unique. */
async function accept(
  actor: Actor,
  keySpace: string,
  request: RunRequest,
  {
    trigger,
    triggerDetails,
    idempotencyKey,
    opensConversation = false,
    signal,
    source,
  }: StartOptions,
  find: () => Promise<Runnable>,
): Promise<ExecutionView> {
  const { limits } = settings();
  const size = measure(request.input ?? {}, limits);
  const exceeded = size.exceeded ?? exceededLimit(request.user_attributes ?? {}, limits);
  if (exceeded) throw overLimit("The input", limits, exceeded);
  await giveWayAfter(size.bytes);

  // Each caller has keys of its own, or it could read another's run by guessing one.
  const caller = actor.kind === "instance" ? [] : [actor.kind, actor.id];
  const id = idempotencyKey
    ? derivedId(keySpace, "idempotency", idempotencyKey, ...caller)
    : randomUUID();
  const requestHash = idempotencyKey
    ? derivedId(JSON.stringify({ ...request, wait: undefined }))
    : null;
  let computed: ExecutionView | undefined;
  // Asked before anything else, so that a repeat finds its run whatever was published since.
  if (!(await isRepeat(id, requestHash))) {
    const runnable = await find();
    const described = await describe(actor, runnable, request);
    await giveWayAfter(size.bytes);
    const isSpoken = Boolean(request.conversation_id) || SPOKEN_TRIGGERS.includes(trigger);
    const execution = {
      ...described,
      subject: isSpoken && !described.user ? UNNAMED : null,
      ...source,
      id,
      trigger,
      triggerDetails,
      requestHash,
      keyId: keyIdOf(actor),
      timezone: request.timezone ?? undefined,
      onComputed: request.wait ? (view: ExecutionView) => void (computed = view) : undefined,
    };
    await admitSpending(runnable, execution);
    const key = request.conversation_id;
    const isNew = await engine().start(
      key ? await asTurn(actor, execution, runnable.analysis, key, opensConversation) : execution,
    );
    if (!isNew) await isRepeat(id, requestHash);
  }
  if (request.wait && !computed) await engine().waitWhileRunning(id, LONGEST_WAIT_MS, signal);
  const run = computed ?? (await readExecution(id));
  if (actor.kind !== "user") return run;
  return wordedFor(actor, await authorizeProject(actor, run.project_id, "member"), run);
}

async function asTurn(
  actor: Actor,
  execution: NewExecution,
  { graph }: Analysis,
  key: string,
  opens: boolean,
): Promise<NewExecution> {
  const { id: executionId, pin, user: owner, input, attachments } = execution;
  const text = messageIn(graph && messageFormOf(graph.inputSchema), input);
  const address = { workflowId: pin.workflow_id, actor, owner, key };
  return { ...execution, ...(await planTurn(address, { executionId, text, attachments, opens })) };
}

/** Refuses a key that has already started a run with another request. */
async function isRepeat(id: string, requestHash: string | null): Promise<boolean> {
  if (requestHash === null) return false;
  const first = await prisma().execution.findUnique({
    where: { id },
    select: { requestHash: true },
  });
  if (!first || first.requestHash === requestHash) return first !== null;
  const message = "This Idempotency-Key was already used with another request.";
  throw new RequestError(409, "idempotency_key_reused", message);
}

async function describe(
  actor: Actor,
  { projectId, workflowId, version, analysis, snapshotId, input: made, attachmentIds }: Runnable,
  request: RunRequest,
): Promise<Omit<NewExecution, "id" | "trigger" | "requestHash">> {
  // A version that no longer validates is accepted, and its run fails with `configuration_error`.
  const rules = analysis.graph ?? { inputSchema: {}, bindings: null };
  const user = await userOf(actor, projectId, request);
  const stubs = stubsOf(request.pinned_outputs, analysis.graph, version);
  const pinned = pinnedInput(stubs, analysis.graph);
  const input = acceptInput(rules, pinned ?? made ?? request.input ?? {}, user);
  if (!input.ok) throw invalid("invalid_input", "The input is not valid", input.problems);
  const given = {
    schema: rules.inputSchema,
    input: input.value,
    attachmentIds: attachmentIds ?? request.attachments ?? [],
  };
  const withFiles = await resolveGivenFiles(actor, projectId, user, given);
  const callsOthers = calledBy(analysis.links).length > 0;
  const links = callsOthers ? (await loadOffer(projectId)).pinLinks(analysis.links) : {};
  const pin = {
    workflow_id: workflowId,
    workflow_name: analysis.name,
    version,
    snapshot_id: await snapshotId(),
  };
  const { groups } = analysis;
  const exemptFrom =
    version === null ? draftExemption(actor, groups, user) : ownExemption(groups, user);
  const execution = { projectId, pin, links, user, exemptFrom, ...withFiles };
  return stubs ? withStubs(actor, execution, stubs, analysis.graph?.start.id) : execution;
}
