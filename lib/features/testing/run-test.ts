import { randomUUID } from "node:crypto";
import type { Offer } from "@/lib/ai/capabilities/candidates";
import { invalid, RequestError } from "@/lib/core/errors";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import type { RunUser, Stub, Stubs } from "@/lib/core/run";
import { acceptInput } from "@/lib/core/workflow/bindings";
import { nodeStub } from "@/lib/core/workflow/check-tests";
import type { Graph } from "@/lib/core/workflow/graph";
import type { WorkflowTest } from "@/lib/core/workflow/tests";
import { engine, type NewExecution } from "@/lib/engine/handle";
import { ownExemption } from "@/lib/features/executions/admit-user";
import { resolveGivenFiles } from "@/lib/files/stored/given-files";
import type { Actor } from "@/lib/platform/access/actor";
import { keyIdOf, mayActAsUser } from "@/lib/platform/access/ownership";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { copyFiles, storeCopies, type FileCopy } from "./held-files";
import { judge, type WorkflowNames } from "./judge";
import { readRunTree, type TreeRun } from "./run-tree";
import type { TestCase } from "./suite";
import type { TestFailure, TestResult } from "./views";

export const TEST_TIME_LIMIT_MS = 120_000;

/** What all the tests of one draft share. */
export interface TestBed {
  actor: Actor;
  projectId: string;
  /** Absent for a run against what is published. */
  standIns?: string;
  /** With the stand-ins. */
  offer: Offer;
  names: WorkflowNames;
  timeLimitMs: number;
  isSealed?: boolean;
}

/** `more` finds failures beyond those of the test's own expectations. */
export async function runTest(
  bed: TestBed,
  testCase: TestCase,
  more: (tree: TreeRun[]) => TestFailure[] = () => [],
): Promise<TestResult> {
  const startedAt = Date.now();
  const { name, problems, workflow, snapshot } = testCase;
  const result = (execution_id: string | null, failures: TestFailure[]): TestResult => ({
    workflow_id: workflow.id,
    workflow_slug: workflow.slug,
    workflow_name: snapshot.name,
    name,
    passed: failures.length === 0,
    execution_id,
    duration_ms: Date.now() - startedAt,
    failures,
    notes: [],
  });
  const unstarted = (causes: { message: string }[]): TestResult =>
    result(
      null,
      causes.map(({ message }) => ({ check: "invalid", message })),
    );
  if (!testCase.test) return unstarted(problems);
  const { test, copies } = copyFiles(testCase.test);

  let execution: NewExecution;
  try {
    execution = await describe(bed, testCase, test, copies);
  } catch (error) {
    if (error instanceof RequestError) return unstarted([error]);
    throw error;
  }
  const { id } = execution;
  await storeCopies(execution, copies);
  await engine().start(execution);
  const unfinished = await finish(id, bed.timeLimitMs);
  await handOver(id, bed.actor);
  if (unfinished) return result(id, [unfinished]);
  const tree = await readRunTree(id);
  return result(id, [...judge(test.expect, tree, bed.names), ...more(tree)]);
}

async function describe(
  { actor, projectId, standIns, offer, names, isSealed }: TestBed,
  { name, workflow, version, snapshot }: TestCase,
  test: WorkflowTest,
  copies: FileCopy[],
): Promise<NewExecution> {
  const { graph, problems, links } = snapshot;
  if (!graph) throw invalid("invalid_workflow", "The workflow no longer validates", problems);
  const { limits } = settings();
  const given = [test.input ?? {}, ...Object.values(test.stubs ?? {})];
  const exceeded = given.map((value) => exceededLimit(value, limits)).find(Boolean);
  if (exceeded) throw overLimit("Its input or a stub", limits, exceeded);

  const user = userOf(test);
  const input = acceptInput(graph, test.input ?? {}, user);
  if (!input.ok) throw invalid("invalid_input", "The test's input is not valid", input.problems);
  const held = copies.map(({ value }) => value);
  const files = await resolveGivenFiles(actor, projectId, user, {
    schema: graph.inputSchema,
    input: input.value,
    attachmentIds: test.attachments ?? [],
    held,
  });
  const { stubs, calls, tools } = stubsOf(test, graph, names);
  const userIsMadeUp = user !== null && !mayActAsUser(actor);
  return {
    ...files,
    // A stub may name one too.
    fileIds: [...new Set([...files.fileIds, ...held.map(({ id }) => id)])],
    id: randomUUID(),
    projectId,
    pin: {
      workflow_id: workflow.id,
      workflow_name: snapshot.name,
      version,
      snapshot_id: snapshot.id,
    },
    links: offer.pinLinks(links),
    trigger: "test",
    user,
    subject: test.person,
    // No wider, or the gate would pass a change that shuts out the callers of an open workflow.
    exemptFrom: ownExemption(snapshot.groups, user),
    keyId: keyIdOf(actor),
    requestHash: null,
    stubs,
    rehearsal: { kind: "test", name, standIns, calls, tools, userIsMadeUp, isSealed },
  };
}

/** Never the one who runs it, so that a test gives the same for everybody. */
export function userOf(test: Omit<WorkflowTest, "name" | "expect">): RunUser | null {
  const { user_id, user_name, user_email, user_attributes, user_groups } = test;
  if (!user_id) return null;
  const [name, email] = [user_name ?? null, user_email ?? null];
  const [attributes, groups] = [user_attributes ?? {}, user_groups ?? []];
  return { kind: "external", id: user_id, name, email, attributes, groups };
}

function stubsOf(
  test: WorkflowTest,
  graph: Graph,
  { idOf }: WorkflowNames,
): { stubs: Stubs; calls: Stubs; tools: Stubs } {
  const stubs: [string, Stub][] = [];
  const calls: [string, Stub][] = [];
  const tools: [string, Stub][] = [];
  for (const [key, output] of Object.entries(test.stubs ?? {})) {
    const node = graph.byId.get(key);
    const stub = node && nodeStub(node, output);
    const workflowId = idOf(key);
    if (typeof stub === "object") stubs.push([key, stub]);
    else if (workflowId) calls.push([workflowId, { output, branch: null }]);
    else tools.push([key, { output, branch: null }]);
  }
  return {
    stubs: Object.fromEntries(stubs),
    calls: Object.fromEntries(calls),
    tools: Object.fromEntries(tools),
  };
}

/** Returns once nothing of the test is going, children that go on alone included. Says why, if it cancelled any. */
export async function finish(
  rootId: string,
  timeLimitMs: number,
  signal?: AbortSignal,
): Promise<TestFailure | null> {
  const deadline = Date.now() + timeLimitMs;
  let failure: TestFailure | null = null;
  for (;;) {
    signal?.throwIfAborted();
    const going = await prisma().execution.findFirst({
      where: { rootId, finishedAt: null },
      orderBy: { depth: "asc" },
      select: { id: true, status: true, workflowName: true },
    });
    if (!going) return failure;
    const left = deadline - Date.now();
    if (going.status !== "waiting" && left > 0) {
      await engine().waitWhileRunning(going.id, left, signal);
      continue;
    }
    const message =
      going.status === "waiting"
        ? `"${going.workflowName}" waited for a person, so it was cancelled. Stub the task, or the capability that needs approval.`
        : `It took longer than ${timeLimitMs / 1000} seconds, so it was cancelled. Stub what is slow.`;
    failure ??= { check: "unfinished", message };
    await engine().cancel(going.id, "its test");
  }
}

/**
 * A builder may open only their own runs, so a test's become theirs. The user that the test names
 * stays in each run's context. A key has its own by `key_id`.
 */
async function handOver(rootId: string, actor: Actor): Promise<void> {
  if (actor.kind !== "user") return;
  await prisma().execution.updateMany({
    where: { rootId },
    data: { userKind: "member", userId: actor.id, userName: actor.name },
  });
}
