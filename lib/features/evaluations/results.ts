import { notFound } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import type { EvaluatedAnswer, EvaluationResult } from "@/lib/platform/db/generated/client";
import { openEvaluation, type Readable } from "./access";
import { contentOf, workflowsOf, type Workflows } from "./case-content";
import { differenceOf } from "./intervals";
import { after, pageOf } from "./paging";
import {
  comparisonQuerySchema,
  MOST_CHANGES_LISTED,
  resultQuerySchema,
  type CaseFailure,
  type Comparison,
  type ResultRun,
  type ResultView,
} from "./views";

type Verdict = Pick<EvaluationResult, "id" | "fingerprint" | "passed" | "taken" | "isError">;
type Change = {
  change: Comparison["changes"][number]["change"];
  before: string;
  after: string;
  isError: boolean;
};

export async function listResults(
  actor: Actor,
  evaluationId: string,
  query: Record<string, string>,
): Promise<Page<ResultView>> {
  const { set, readable } = await openEvaluation(actor, evaluationId);
  const { cursor, limit, passed } = parseRequest(resultQuerySchema, query);
  const rows = await prisma().evaluationResult.findMany({
    where: { evaluationId, passed: passed && passed === "true", ...readable, ...after(cursor) },
    include: { answer: true },
    orderBy: { position: "asc" },
    take: limit + 1,
  });
  const workflows = await workflowsOf(set.projectId);
  return pageOf(rows, limit, (row) => resultView(row, workflows));
}

export async function compareEvaluations(
  actor: Actor,
  id: string,
  query: Record<string, string>,
): Promise<Comparison> {
  const { set, readable } = await openEvaluation(actor, id);
  const { baseline } = parseRequest(comparisonQuerySchema, query);
  if (!(await prisma().evaluation.count({ where: { id: baseline, setId: set.id } })))
    throw notFound("evaluation of this set");
  const earlier = new Map((await verdictsOf(baseline)).map((it) => [it.fingerprint, it]));
  const shared = (await verdictsOf(id)).filter(({ fingerprint }) => earlier.has(fingerprint));
  const changes = shared.flatMap((now) => changeOf(earlier.get(now.fingerprint)!, now));
  const only = (kind: Change["change"]): Change[] => changes.filter((it) => it.change === kind);
  const [lost, gained, rerouted] = [only("lost"), only("gained"), only("rerouted")];
  return {
    cases: shared.length,
    gained: gained.length,
    lost: lost.length,
    rerouted: rerouted.length,
    errors: [...lost, ...gained].filter(({ isError }) => isError).length,
    difference: shared.length > 0 ? differenceOf(gained.length, lost.length, shared.length) : null,
    changes: await describe([...lost, ...gained, ...rerouted], id, readable, set.projectId),
  };
}

function verdictsOf(evaluationId: string, readable: Readable = {}): Promise<Verdict[]> {
  return prisma().evaluationResult.findMany({
    where: { evaluationId, passed: { not: null }, ...readable },
    select: { id: true, fingerprint: true, passed: true, taken: true, isError: true },
    orderBy: { position: "asc" },
  });
}

function changeOf(before: Verdict, now: Verdict): Change[] {
  const ids = { before: before.id, after: now.id, isError: before.isError || now.isError };
  if (before.passed !== now.passed) return [{ change: now.passed ? "gained" : "lost", ...ids }];
  return (before.taken ?? "") === (now.taken ?? "") ? [] : [{ change: "rerouted", ...ids }];
}

async function describe(
  changes: Change[],
  evaluationId: string,
  readable: Readable,
  projectId: string,
): Promise<Comparison["changes"]> {
  const open = new Set((await verdictsOf(evaluationId, readable)).map(({ id }) => id));
  const listed = changes.filter((it) => open.has(it.after)).slice(0, MOST_CHANGES_LISTED);
  const rows = await prisma().evaluationResult.findMany({
    where: { id: { in: listed.flatMap((it) => [it.before, it.after]) } },
    include: { answer: true },
  });
  const workflows = await workflowsOf(projectId);
  const views = new Map(rows.map((row) => [row.id, resultView(row, workflows)]));
  return listed.flatMap((it) => {
    const [before, now] = [views.get(it.before), views.get(it.after)];
    return before && now ? { change: it.change, before, after: now } : [];
  });
}

export function slugsIn(ids: string | null, { slugOf }: Workflows): string[] {
  return ids ? ids.split(" ").map(slugOf).sort() : [];
}

function resultView(
  row: EvaluationResult & { answer: EvaluatedAnswer | null },
  workflows: Workflows,
): ResultView {
  return {
    id: row.id,
    question: contentOf(row).question,
    passed: row.passed,
    model_judged: row.isJudged,
    failures: row.failures as CaseFailure[],
    taken: slugsIn(row.taken, workflows),
    cost: row.cost,
    duration_ms: row.durationMs,
    execution: (row.answer?.content ?? null) as ResultRun | null,
  };
}
