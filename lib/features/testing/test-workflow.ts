import { loadOffer } from "@/lib/ai/capabilities/candidates";
import { loadOfferWith, storeStandIns } from "@/lib/ai/capabilities/stand-in";
import { invalid, notFound, type Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import { checkTests, type CheckedTest } from "@/lib/core/workflow/check-tests";
import { wantedSlug } from "@/lib/core/workflow/slug";
import { isTestProblem } from "@/lib/core/workflow/tests";
import type { Actor } from "@/lib/platform/access/actor";
import { keptToWorkflows } from "@/lib/platform/access/authorize";
import { toProposed, type Proposed } from "@/lib/projects/changed-catalog";
import { draftProblems } from "@/lib/projects/drafts";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { isKeptFrom } from "@/lib/projects/open-to";
import { loadSnapshot, storeSnapshot } from "@/lib/projects/snapshots";
import { analyzeDraft, loadWorkflow } from "@/lib/projects/workflows";
import { runPastStubs } from "./past-stubs";
import { workflowsReaching } from "./reach";
import { TEST_TIME_LIMIT_MS } from "./run-test";
import { publishedCases, publishedWithTests, workflowIds, type TestCase } from "./suite";
import { testRequestSchema, type TestReport, type TestResult } from "./views";

const TESTS_AT_ONCE = 4;

interface TestOptions {
  /** No further test is started once it aborts. */
  signal?: AbortSignal;
  timeLimitMs?: number;
  /** Not even a read goes outside. */
  isSealed?: boolean;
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
  const analysis = await analyzeDraft(draft);
  const problems = await draftProblems(row, draft, analysis);
  const fatal = problems.filter((problem) => !isTestProblem(problem));
  if (fatal.length > 0) throw invalid("invalid_workflow", "It cannot be tested", fatal);

  const own = checkTests(draft.tests, analysis.graph)
    .map((test, index) => withUnknownStubs(test, index, problems))
    .filter((test) => typeof name !== "string" || test.name === name);
  if (typeof name === "string" && own.length === 0) throw notFound("test");
  const withCallers = typeof name !== "string" && callers !== false;
  const tested = { id, slug: wantedSlug(draft) ?? row.slug, document: draft, tests: own };
  return testDrafts(actor, row.projectId, [tested], { ...options, withCallers });
}

function withUnknownStubs(test: CheckedTest, index: number, all: Problem[]): CheckedTest {
  const problems = all.filter(({ path }) => path.startsWith(`tests.${index}.`));
  return test.test && problems.length > 0 ? { ...test, test: null, problems } : test;
}

/** A document that can run, as it would be published. */
export interface Draft {
  id: string;
  slug: string;
  document: JsonObject;
  /** Those of its own that are to run. */
  tests: CheckedTest[];
}

/** Tests drafts that would be published together, for an actor who may edit them. */
export async function testDrafts(
  actor: Actor,
  projectId: string,
  drafts: Draft[],
  {
    withCallers,
    signal,
    isSealed,
    timeLimitMs = TEST_TIME_LIMIT_MS,
  }: TestOptions & { withCallers: boolean },
): Promise<TestReport> {
  const drafted = new Set(drafts.map(({ id }) => id));
  const tested = withCallers ? await publishedWithTests(projectId) : [];
  const others = tested.filter((id) => !drafted.has(id));
  if (others.length === 0 && drafts.every(({ tests }) => tests.length === 0)) return reportOf([]);

  const own: TestCase[] = [];
  const proposed: Proposed[] = [];
  for (const { id, slug, document, tests } of drafts) {
    const snapshot = await loadSnapshot(await storeSnapshot(projectId, document));
    proposed.push(toProposed({ id, slug, snapshot }));
    own.push(...tests.map((it) => ({ ...it, workflow: { id, slug }, version: null, snapshot })));
  }
  const standIns = await storeStandIns(projectId, proposed);
  const [before, offer] = [await loadOffer(projectId), await loadOfferWith(projectId, standIns)];
  const affected = new Set([
    ...(await workflowsReaching([...drafted], before)),
    ...(await workflowsReaching([...drafted], offer)),
  ]);
  const callers = others.filter((id) => affected.has(id));
  const cases = [...own, ...(await publishedCases(callers, offer))];
  // It would start those workflows, and read their results.
  if (cases.some(({ workflow }) => isKeptFrom(actor, workflow.id))) throw keptToWorkflows();

  const ids = workflowIds(offer.candidates);
  const slugs = new Map(offer.candidates.map(({ workflow_id, slug }) => [workflow_id, slug]));
  const names = {
    idOf: (slug: string) => ids.get(slug),
    slugOf: (workflowId: string) => slugs.get(workflowId) ?? workflowId,
  };
  const bed = { actor, projectId, standIns, offer, names, timeLimitMs, isSealed };
  const run = (testCase: TestCase): Promise<TestResult> =>
    runPastStubs(bed, testCase, { affected, before });
  return reportOf(await runAll(cases, run, signal));
}

async function runAll(
  cases: TestCase[],
  run: (testCase: TestCase) => Promise<TestResult>,
  signal?: AbortSignal,
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  // One iterator for all, so that each case is taken once.
  const queue = cases.entries();
  async function work(): Promise<void> {
    for (const [index, testCase] of queue) {
      if (signal?.aborted) return;
      results[index] = await run(testCase);
    }
  }
  await Promise.all(Array.from({ length: TESTS_AT_ONCE }, work));
  return results;
}

function reportOf(results: TestResult[]): TestReport {
  const passed = results.filter((result) => result.passed).length;
  return { passed, failed: results.length - passed, results };
}
