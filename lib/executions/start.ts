import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { authorize, authorizeProject } from "@/lib/access/authorize";
import { calledBy, loadOffer } from "@/lib/capabilities/candidates";
import { invalid, RequestError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import { exceededLimit, pastLimit } from "@/lib/contract/limits";
import { closedObject, jsonObject, jsonValue, parseRequest, plainText } from "@/lib/contract/parse";
import type { RunUser } from "@/lib/contract/run";
import { prisma } from "@/lib/db/client";
import { definitions } from "@/lib/nodes/definitions";
import { draftProblems, wantedSlug } from "@/lib/projects/drafts";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { runnableVersion } from "@/lib/projects/publishing";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { loadWorkflow } from "@/lib/projects/workflows";
import { settings } from "@/lib/settings/settings";
import { analyze, type Analysis } from "@/lib/workflow/analyze";
import type { Graph } from "@/lib/workflow/graph";
import { asDocument } from "@/lib/workflow/read-document";
import { validateInput } from "@/lib/workflow/validate-input";
import { engine } from "./engine";
import { derivedId } from "./ids";
import { readExecution } from "./read";
import type { ExecutionView } from "./views";

const LONGEST_WAIT_MS = 60_000;

const runKeys = {
  input: jsonValue.optional(),
  user_id: plainText(200).min(1).nullish(),
  user_attributes: jsonObject.nullish(),
  wait: z.boolean().nullish(),
};
const workflowRunSchema = closedObject({ ...runKeys, draft: z.boolean().nullish() });
const documentRunSchema = closedObject({ ...runKeys, document: jsonObject });

type RunRequest = z.infer<z.ZodObject<typeof runKeys>>;

export interface StartOptions {
  /** `editor` is a test run of the draft; `chat` is a person running it from the pages. */
  trigger: "api" | "chat" | "editor";
  idempotencyKey?: string;
  /** Ends a `wait` early. The run goes on. */
  signal?: AbortSignal;
}

interface Runnable {
  projectId: string;
  workflowId: string;
  version: number | null;
  analysis: Analysis;
  graph: Graph;
  snapshotId: () => Promise<string>;
}

/** Runs the published version of a workflow, or with `draft: true` a copy of its draft. */
export async function startExecution(
  actor: Actor,
  workflowKey: string,
  body: unknown,
  options: StartOptions,
): Promise<ExecutionView> {
  const workflow = await findWorkflow(actor, workflowKey, "member");
  const { projectId, id: workflowId } = workflow;
  const request = parseRequest(workflowRunSchema, body);
  if (request.draft) {
    await authorize(actor, projectId, "builder");
    const draft = (await loadWorkflow(workflowId)).draft as JsonObject;
    return accept(actor, await runnableDraft(workflow, draft), request, options);
  }
  const { version, snapshot, graph } = await runnableVersion(workflow);
  const wayIn = options.trigger === "api" ? "api" : "chat";
  if (!snapshot.waysIn.includes(wayIn)) {
    const message = `"${snapshot.name}" is not open to ${wayIn}: its access.via leaves that out.`;
    throw new RequestError(403, "access_denied", message);
  }
  const snapshotId = (): Promise<string> => Promise.resolve(snapshot.id);
  const runnable = { projectId, workflowId, version, analysis: snapshot, graph, snapshotId };
  return accept(actor, runnable, request, options);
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
  const slug = wantedSlug(document);
  const stored =
    slug &&
    (await prisma().workflow.findFirst({ where: { projectId, slug }, select: { id: true } }));
  const id = stored ? stored.id : derivedId(projectId, JSON.stringify(document.name ?? null));
  return accept(actor, await runnableDraft({ id, projectId, slug }, document), request, options);
}

async function runnableDraft(
  workflow: { id: string; projectId: string; slug: string | null },
  draft: JsonObject,
): Promise<Runnable> {
  const { id: workflowId, projectId } = workflow;
  const analysis = analyze(draft, definitions);
  const problems = await draftProblems(workflow, draft, analysis);
  if (problems.length > 0 || !analysis.graph)
    throw invalid("invalid_workflow", "It cannot run", problems);
  const snapshotId = (): Promise<string> => storeSnapshot(projectId, draft);
  return { projectId, workflowId, version: null, analysis, graph: analysis.graph, snapshotId };
}

async function accept(
  actor: Actor,
  { projectId, workflowId, version, analysis, graph, snapshotId }: Runnable,
  request: RunRequest,
  { trigger, idempotencyKey, signal }: StartOptions,
): Promise<ExecutionView> {
  const input = checkInput(graph, request);
  const user = await userOf(actor, projectId, request);
  const callsOthers = calledBy(analysis.links).length > 0;
  const links = callsOthers ? (await loadOffer(projectId)).pinLinks(analysis.links) : {};
  const pin = {
    workflow_id: workflowId,
    workflow_name: analysis.name,
    version,
    snapshot_id: await snapshotId(),
  };
  const id = idempotencyKey ? derivedId(workflowId, "idempotency", idempotencyKey) : randomUUID();

  const isNew = await engine().start({ id, projectId, pin, links, trigger, user, input });
  if (!isNew) {
    const first = await readExecution(id);
    if (!isDeepStrictEqual(first.input, input) || first.user_id !== (user?.id ?? null)) {
      const message = "This Idempotency-Key was already used with another input or user.";
      throw new RequestError(409, "idempotency_key_reused", message);
    }
  }
  if (request.wait) await engine().waitUntilFinal(id, LONGEST_WAIT_MS, signal);
  return readExecution(id);
}

function checkInput(graph: Graph, request: RunRequest): JsonObject {
  const { limits } = settings();
  const given = request.input ?? {};
  const exceeded = exceededLimit(given, limits);
  if (exceeded)
    throw new RequestError(413, "limit_exceeded", `The input ${pastLimit(limits, exceeded)}`);
  const input = validateInput(graph.inputSchema, given);
  if (!input.ok) throw invalid("invalid_input", "The input is not valid", input.problems);
  return input.value;
}

async function userOf(
  actor: Actor,
  projectId: string,
  request: RunRequest,
): Promise<RunUser | null> {
  const { user_id, user_attributes } = request;
  if (actor.kind === "user") {
    if (user_id || user_attributes) {
      throw new RequestError(
        403,
        "forbidden",
        "Only an API key may run a workflow as somebody else.",
      );
    }
    const member = await prisma().member.findFirst({ where: { projectId, userId: actor.id } });
    const attributes = (member?.attributes ?? {}) as JsonObject;
    return { kind: "member", id: actor.id, name: actor.name, email: actor.email, attributes };
  }
  if (user_id)
    return {
      kind: "external",
      id: user_id,
      name: null,
      email: null,
      attributes: user_attributes ?? {},
    };
  if (!user_attributes) return null;
  throw new RequestError(422, "invalid_request", "user_attributes needs a user_id to belong to.");
}
