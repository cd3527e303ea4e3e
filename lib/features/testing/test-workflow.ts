import { loadOfferWith } from "@/lib/ai/capabilities/stand-in";
import { invalid, notFound, type Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { analyze } from "@/lib/core/workflow/analyze";
import { checkTests, type CheckedTest } from "@/lib/core/workflow/check-tests";
import { isTestProblem } from "@/lib/core/workflow/tests";
import { definitions } from "@/lib/nodes/definitions";
import type { Actor } from "@/lib/platform/access/actor";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { draftProblems } from "@/lib/projects/drafts";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { loadSnapshot, storeSnapshot } from "@/lib/projects/snapshots";
import { loadWorkflow } from "@/lib/projects/workflows";
import { runTest, TEST_TIME_LIMIT_MS, type TestBed } from "./run-test";
import { callersCases, othersWithTests, workflowIds, type TestCase } from "./suite";
import { testRequestSchema, type TestReport, type TestResult } from "./views";

const TESTS_AT_ONCE = 4;

interface TestOptions {
  /** No further test is started once it aborts. */
  signal?: AbortSignal;
  timeLimitMs?: number;
}

/** Runs the draft's tests, and those of the published workflows that reach it. */
export async function testWorkflow(
  actor: Actor,
  key: string,
  body: unknown = {},
  options: TestOptions = {},
): Promise<TestReport> {
  const { id } = await findWorkflow(actor, key, "builder");
  const { name, callers } = parseRequest(testRequestSchema, body);
  const row = await loadWorkflow(id);
  const draft = row.draft as JsonObject;
  const analysis = analyze(draft, definitions);
  const problems = await draftProblems(row, draft, analysis);
  const fatal = problems.filter((problem) => !isTestProblem(problem));
  if (fatal.length > 0) throw invalid("invalid_workflow", "It cannot be tested", fatal);

  const own = checkTests(draft.tests, analysis.graph)
    .map((test, index) => withUnknownStubs(test, index, problems))
    .filter((test) => typeof name !== "string" || test.name === name);
  if (typeof name === "string" && own.length === 0) throw notFound("test");
  const withCallers = typeof name !== "string" && callers !== false;
  return testDraft(actor, row, own, { ...options, withCallers });
}

function withUnknownStubs(test: CheckedTest, index: number, all: Problem[]): CheckedTest {
  const problems = all.filter(({ path }) => path.startsWith(`tests.${index}.`));
  return test.test && problems.length > 0 ? { ...test, test: null, problems } : test;
}

/** For a draft that can run, and an actor who may edit it. */
export async function testDraft(
  actor: Actor,
  row: Workflow,
  own: CheckedTest[],
  { withCallers, signal, timeLimitMs = TEST_TIME_LIMIT_MS }: TestOptions & { withCallers: boolean },
): Promise<TestReport> {
  const { id, projectId } = row;
  const others = withCallers ? await othersWithTests(projectId, id) : [];
  if (own.length + others.length === 0) return reportOf([]);

  const snapshot = await loadSnapshot(await storeSnapshot(projectId, row.draft as JsonObject));
  const standIn = { workflow_id: id, snapshot_id: snapshot.id };
  const offer = await loadOfferWith(projectId, standIn);
  const ids = workflowIds(offer.candidates);
  const slugs = new Map(offer.candidates.map(({ workflow_id, slug }) => [workflow_id, slug]));
  const names = {
    idOf: (slug: string) => ids.get(slug),
    slugOf: (workflowId: string) => slugs.get(workflowId) ?? workflowId,
  };
  const subject = { workflow: { id, slug: names.slugOf(id) }, version: null, snapshot };
  const cases = [
    ...own.map((test) => ({ ...test, ...subject })),
    ...(await callersCases(row, others, offer)),
  ];
  const bed = { actor, projectId, standIn, offer, names, timeLimitMs };
  return reportOf(await runAll(bed, cases, signal));
}

async function runAll(
  bed: TestBed,
  cases: TestCase[],
  signal?: AbortSignal,
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  // One iterator for all, so that each case is taken once.
  const queue = cases.entries();
  async function work(): Promise<void> {
    for (const [index, testCase] of queue) {
      if (signal?.aborted) return;
      results[index] = await runTest(bed, testCase);
    }
  }
  await Promise.all(Array.from({ length: TESTS_AT_ONCE }, work));
  return results;
}

function reportOf(results: TestResult[]): TestReport {
  const passed = results.filter((result) => result.passed).length;
  return { passed, failed: results.length - passed, results };
}
