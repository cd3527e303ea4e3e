import { invalid, RequestError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { cutText, storableText, type JsonObject } from "@/lib/core/json";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import { parseRequest } from "@/lib/core/parse";
import { isFinal, type RunUser } from "@/lib/core/run";
import { analyze } from "@/lib/core/workflow/analyze";
import { withoutBound } from "@/lib/core/workflow/bindings";
import { checkTests } from "@/lib/core/workflow/check-tests";
import { fileFieldsOf } from "@/lib/core/workflow/file-fields";
import { messageFormOf, messageIn } from "@/lib/core/workflow/message";
import { nameOfTest, testsIn, type WorkflowTest } from "@/lib/core/workflow/tests";
import { authorizeDebugging } from "@/lib/features/executions/read";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { loadCatalog } from "@/lib/projects/catalog";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { loadWorkflow, saveDraft } from "@/lib/projects/workflows";
import { cannotSave, recordedStubs } from "./recorded-stubs";
import { readRunTree } from "./run-tree";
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
): Promise<{ proposed: ProposedTest; title: string }> {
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
  const { graph } = await loadSnapshot(row.snapshotId);
  if (!graph) throw cannotSave("the version that it ran no longer validates.");
  const { user, attachments } = row.context as unknown as StoredContext;
  const input = withoutBound(tree[0].input, graph);
  if (attachments.length + fileFieldsOf(graph.inputSchema, input).length > 0)
    throw cannotSave("it was given files, and a test is part of a document, which holds none.");

  const draft = (await loadWorkflow(workflowId)).draft as JsonObject;
  const drafted = analyze(draft, definitions).graph ?? graph;
  const { nodes, calls, tools, called, notes } = await recordedStubs(tree);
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

  const slugs = called.flatMap(slugsOf);
  const title = messageIn(messageFormOf(graph.inputSchema), input);
  const test: WorkflowTest = {
    name: freeName(title, draft),
    input,
    ...userKeys(user),
    ...(stubs.size > 0 && { stubs: withoutCookies(Object.fromEntries(stubs)) }),
    expect: { status, ...(slugs.length > 0 && { calls: slugs }) },
  };
  const { limits } = settings();
  const exceeded = exceededLimit(withTest(draft, test), limits, "documentBytes");
  if (exceeded) {
    throw overLimit("With this run's input and results, the document", limits, exceeded);
  }
  const subject = { workflow_id: workflowId, workflow_name: workflow.name };
  return { title, proposed: { ...subject, test, notes: [...new Set(notes)] } };
}

/** Adds that test to the draft as it is now. An edit that is saved meanwhile is kept. */
export async function saveAsTest(
  actor: Actor,
  executionId: string,
  body: unknown = {},
): Promise<SavedTest> {
  const { proposed, title } = await propose(actor, executionId);
  const { name, expect } = parseRequest(saveAsTestSchema, body);
  for (let attempt = 1; ; attempt += 1) {
    const { id, revision, draft: stored } = await loadWorkflow(proposed.workflow_id);
    const current = stored as JsonObject;
    const test = {
      ...proposed.test,
      name: name ?? freeName(title, current),
      expect: expect ?? proposed.test.expect,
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

/** A reply's cookie may open a session, and a document goes to every builder and into exports. */
function withoutCookies(stubs: JsonObject): JsonObject {
  const hide = (key: string, value: unknown): unknown =>
    key === "set-cookie" ? "[redacted]" : value;
  return JSON.parse(JSON.stringify(stubs, hide)) as JsonObject;
}

function userKeys(user: RunUser | null): Partial<WorkflowTest> {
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
