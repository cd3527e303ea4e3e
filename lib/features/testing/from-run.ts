import { invalid, RequestError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { cutText, storableText, type JsonObject } from "@/lib/core/json";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import { isFinal, type RunUser } from "@/lib/core/run";
import { analyze } from "@/lib/core/workflow/analyze";
import { withoutBound } from "@/lib/core/workflow/bindings";
import { checkTests } from "@/lib/core/workflow/check-tests";
import { messageFormOf, messageIn } from "@/lib/core/workflow/message";
import { callOf, nameOfTest, testsIn, type WorkflowTest } from "@/lib/core/workflow/tests";
import { authorizeDebugging } from "@/lib/features/executions/read";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { mayActAsUser } from "@/lib/platform/access/ownership";
import { subjectOf } from "@/lib/platform/access/run-access";
import { prisma } from "@/lib/platform/db/client";
import type { Execution } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { loadCatalog } from "@/lib/projects/catalog";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { loadWorkflow, saveDraft } from "@/lib/projects/workflows";
import { holdFiles } from "./held-files";
import { recordedExpectations } from "./recorded-expectations";
import { cannotSave, recordedStubs } from "./recorded-stubs";
import { readRunTree } from "./run-tree";
import { holdsMask, maskSecrets } from "./secrets";
import { saveAsTestSchema, type ProposedTest, type SavedTest } from "./views";

const LONGEST_PROPOSED_NAME = 80;
const SAVE_ATTEMPTS = 5;
const FIRST_TURN = 1;

interface StoredContext {
  user: RunUser | null;
  attachments: FileValue[];
}

/** The test that would repeat a run. Nothing is saved. */
export async function testFromRun(actor: Actor, executionId: string): Promise<ProposedTest> {
  return (await propose(actor, executionId)).proposed;
}

/** `title` is what the test's name is made from. */
async function propose(
  actor: Actor,
  executionId: string,
): Promise<{ proposed: ProposedTest; title: string; person: string | null }> {
  await authorizeDebugging(actor, executionId);
  const row = await prisma().execution.findUniqueOrThrow({
    where: { id: executionId },
    include: { turn: { select: { position: true } } },
  });
  const { status, workflowId } = row;
  const tree = await readRunTree(executionId, row.rootId);
  if (!isFinal(status) || !tree.every((run) => isFinal(run.status))) {
    const message = "This run has not finished. Save it as a test once it has.";
    throw new RequestError(409, "not_finished", message);
  }
  if (status === "cancelled") throw cannotSave("it was cancelled, which a test cannot repeat.");
  const { workflowsByKey } = await loadCatalog(row.projectId);
  const workflow = workflowsByKey.get(workflowId);
  if (!workflow) throw cannotSave("its workflow was deleted, or never saved.");
  const snapshots = await loadSnapshots([...new Set(tree.map((it) => it.snapshotId))]);
  const graph = snapshots.get(row.snapshotId)?.graph;
  if (!graph) throw cannotSave("the version that it ran no longer validates.");
  const { user, attachments } = row.context as unknown as StoredContext;
  const input = withoutBound(tree[0].input, graph);

  const draft = (await loadWorkflow(workflowId)).draft as JsonObject;
  const drafted = analyze(draft, definitions).graph ?? graph;
  const recorded = await recordedStubs(tree, snapshots);
  const { nodes, calls, tools, called, notes } = recorded;
  const slugsOf = (id: string): string[] => [workflowsByKey.get(id)?.slug ?? []].flat();
  const stubs = new Map([...[...nodes].filter(([id]) => drafted.byId.has(id)), ...tools]);
  for (const id of nodes.keys())
    if (!stubs.has(id)) notes.push(`The draft no longer has "${id}", so it is not stubbed.`);
  for (const [id, output] of calls) {
    // A node's id goes before a slug that is the same.
    for (const slug of slugsOf(id)) stubs.set(drafted.byId.has(slug) ? id : slug, output);
  }
  if (row.turn && row.turn.position > FIRST_TURN)
    notes.push("The run was a later turn of a conversation. The test has no earlier turns.");

  const { output, steps, argumentsOf } = recordedExpectations(tree, graph, snapshots, recorded);
  const expectedCalls = called.flatMap((call) => {
    const sent = argumentsOf(call);
    return slugsOf(call.workflowId).map((slug) => (sent ? { slug, arguments: sent } : slug));
  });
  const kept = Object.entries(steps).filter(([id]) => stubs.has(id));
  const whole: WorkflowTest = {
    name: "",
    input,
    ...(attachments.length > 0 && { attachments: attachments.map(({ id }) => id) }),
    ...userKeys(user),
    ...(stubs.size > 0 && { stubs: Object.fromEntries(stubs) }),
    expect: {
      status,
      ...(expectedCalls.length > 0 && { calls: expectedCalls }),
      ...(kept.length > 0 && { steps: Object.fromEntries(kept) }),
      ...(output.length > 0 && { output }),
    },
  };
  const files = await holdFiles(executionId, whole);
  const test = withoutSecrets({ ...whole, ...(files.length > 0 && { files }) });
  if (holdsMask(test)) notes.push("What looked like a secret was replaced with [redacted].");
  const title = messageIn(messageFormOf(graph.inputSchema), test.input ?? {});
  test.name = freeName(title, draft);
  const { limits } = settings();
  const exceeded = exceededLimit(withTest(draft, test), limits, "documentBytes");
  if (exceeded) {
    throw overLimit("With this run's input and results, the document", limits, exceeded);
  }
  const subject = {
    workflow_id: workflowId,
    workflow_name: workflow.name,
    needs_review: !isOwn(actor, row),
  };
  // What a builder types to try a draft is part of their work, as the document is.
  const person = row.version === null ? row.subject : subjectOf({ ...row, user });
  return { title, person, proposed: { ...subject, test, notes: [...new Set(notes)] } };
}

/** A key speaks for the users whom it names in its own requests, and for runs that have no user. */
function isOwn(actor: Actor, { userKind, userId, trigger }: Execution): boolean {
  if (actor.kind === "user") return userKind === "member" && userId === actor.id;
  const isNamed = userKind === "external" && ["api", "test"].includes(trigger);
  return userKind === null || (isNamed && mayActAsUser(actor));
}

/** Adds that test to the draft as it is now. An edit that is saved meanwhile is kept. */
export async function saveAsTest(
  actor: Actor,
  executionId: string,
  body: unknown = {},
): Promise<SavedTest> {
  const { proposed, title, person } = await propose(actor, executionId);
  const { name, expect, test: edited } = parseRequest(saveAsTestSchema, body);
  if (proposed.needs_review && !edited) {
    const message =
      "This run is somebody else's, and every builder can read a test. Look over the proposed test, take out what is personal, and send it as test.";
    throw new RequestError(422, "review_needed", message, undefined, { proposal: proposed });
  }
  const base = edited ?? proposed.test;
  for (let attempt = 1; ; attempt += 1) {
    const { id, revision, draft: stored } = await loadWorkflow(proposed.workflow_id);
    const current = stored as JsonObject;
    const test = {
      ...base,
      name: name ?? freeName(edited?.name ?? title, current),
      expect: expect ?? base.expect,
      ...(person && { person }),
    };
    if (!Array.isArray(current.tests ?? [])) throw cannotSave("the draft's tests are not a list.");
    const draft = withTest(current, test);
    const problems = checkTests(draft.tests, analyze(draft, definitions).graph).at(-1)?.problems;
    if (problems?.length) throw invalid("invalid_test", "It cannot be saved", problems);
    try {
      const saved = await saveDraft(actor, id, { revision, draft });
      return { ...proposed, test, revision: saved.revision };
    } catch (error) {
      const isStale = error instanceof RequestError && error.code === "stale_revision";
      if (!isStale || attempt === SAVE_ATTEMPTS) throw error;
    }
  }
}

function withTest(draft: JsonObject, test: WorkflowTest): JsonObject {
  return { ...draft, tests: [...testsIn(draft), test as JsonObject] };
}

/** What is masked is not expected, since a repeat may encode the mask in another way. */
function withoutSecrets(whole: WorkflowTest): WorkflowTest {
  // A rule's value is masked by the name of its field, as any other is.
  const named = whole.expect.output?.map(({ left, right }) => ({ [left]: right ?? null }));
  const masked = maskSecrets({ test: whole, named });
  const { calls, steps, output } = masked.test.expect;
  const clear = (fields: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => !holdsMask(value)));
  const expect = {
    ...masked.test.expect,
    ...(calls && { calls: calls.map((call) => (holdsMask(call) ? callOf(call).slug : call)) }),
    ...(steps && {
      steps: Object.fromEntries(Object.entries(steps).map(([id, sent]) => [id, clear(sent)])),
    }),
    ...(output && { output: output.filter((_rule, at) => !holdsMask(masked.named?.[at])) }),
  };
  return { ...masked.test, expect };
}

export function userKeys(
  user: RunUser | null,
): Pick<WorkflowTest, Extract<keyof WorkflowTest, `user_${string}`>> {
  if (!user) return {};
  const { id, name, email, attributes, groups = [] } = user;
  return {
    user_id: id,
    ...(name && { user_name: name }),
    ...(email && { user_email: email }),
    ...(Object.keys(attributes).length > 0 && { user_attributes: attributes }),
    ...(groups.length > 0 && { user_groups: groups }),
  };
}

function freeName(text: string, draft: JsonObject): string {
  const line = storableText(cutText(text, LONGEST_PROPOSED_NAME)).replace(/\s+/g, " ").trim();
  const base = line || "Saved run";
  const taken = new Set(testsIn(draft).map(nameOfTest));
  let name = base;
  for (let number = 2; taken.has(name); number += 1) name = `${base} (${number})`;
  return name;
}
