// The figures count every case. Only questions and answers are withheld from those who may not read them.
import type { ModelChoice } from "@/lib/core/model";
import type { Page } from "@/lib/core/page";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { database, prisma } from "@/lib/platform/db/client";
import { createdBefore, cursorPage } from "@/lib/platform/db/cursor";
import type { Evaluation } from "@/lib/platform/db/generated/client";
import { openEvaluation, openSet } from "./access";
import { workflowsOf } from "./case-content";
import { shareOf } from "./intervals";
import { planOf } from "./plan";
import { slugsIn } from "./results";
import { pageQuerySchema, type EvaluationDetail, type EvaluationView } from "./views";

type Figures = Pick<
  EvaluationView,
  | "cases"
  | "checked"
  | "passed"
  | "errors"
  | "model_judged"
  | "offline_planner"
  | "usage"
  | "judge_cost"
  | "median_ms"
  | "p95_ms"
>;

const FIGURES = `
  SELECT count(*)::int AS cases, count(passed)::int AS checked,
         count(*) FILTER (WHERE passed)::int AS passed, count(*) FILTER (WHERE is_error)::int AS errors,
         count(*) FILTER (WHERE is_judged)::int AS model_judged,
         coalesce(bool_or(offline), false) AS offline_planner,
         json_build_object(
           'input_tokens', coalesce(sum(input_tokens), 0), 'output_tokens', coalesce(sum(output_tokens), 0),
           'cost', sum(cost), 'unpriced_requests', coalesce(sum(unpriced_requests), 0)) AS usage,
         sum(judge_cost) AS judge_cost,
         round(percentile_cont(0.5) WITHIN GROUP (ORDER BY duration_ms)) AS median_ms,
         round(percentile_cont(0.95) WITHIN GROUP (ORDER BY duration_ms)) AS p95_ms
  FROM evaluation_results WHERE evaluation_id = $1`;

/** Newest first. */
export async function listEvaluations(
  actor: Actor,
  setId: string,
  query: Record<string, string>,
): Promise<Page<EvaluationView>> {
  const { set } = await openSet(actor, setId);
  const { cursor, limit } = parseRequest(pageQuerySchema, query);
  const rows = await prisma().evaluation.findMany({
    where: { setId, ...createdBefore(cursor) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const views: EvaluationView[] = [];
  for (const row of rows) views.push(await viewOf(row, set.projectId));
  return cursorPage(views, limit, ({ created_at }) => created_at);
}

export async function getEvaluation(actor: Actor, id: string): Promise<EvaluationDetail> {
  const { set, evaluation } = await openEvaluation(actor, id);
  const [view, confusion, baseline_id] = await Promise.all([
    viewOf(evaluation, set.projectId),
    confusionOf(id, set.projectId),
    baselineOf(evaluation),
  ]);
  return { ...view, confusion, baseline_id };
}

/** The row is read before the figures, so one that reads as finished has them all. */
async function viewOf(row: Evaluation, projectId: string): Promise<EvaluationView> {
  const { pin, drafts, connection, judge, notes } = planOf(row);
  const figures = (await database().pool.query<Figures>(FIGURES, [row.id])).rows[0]!;
  const named = (choice: ModelChoice | null): EvaluationView["judge"] =>
    choice && { name: choice.connection_name, model: choice.model };
  return {
    ...figures,
    id: row.id,
    set_id: row.setId,
    project_id: projectId,
    status: row.status as EvaluationView["status"],
    version: pin.version,
    drafts,
    connection: named(connection),
    judge: named(judge),
    notes,
    accuracy: figures.checked > 0 ? shareOf(figures.passed, figures.checked) : null,
    created_at: row.createdAt.toISOString(),
    finished_at: row.finishedAt?.toISOString() ?? null,
  };
}

async function confusionOf(
  evaluationId: string,
  projectId: string,
): Promise<EvaluationDetail["confusion"]> {
  const workflows = await workflowsOf(projectId);
  const { rows } = await database().pool.query<{ expected: string; taken: string; cases: number }>(
    `SELECT expected, taken, count(*)::int AS cases FROM evaluation_results
     WHERE evaluation_id = $1 AND expected IS NOT NULL AND taken IS NOT NULL
     GROUP BY 1, 2 ORDER BY expected = taken, cases DESC, 1, 2`,
    [evaluationId],
  );
  return rows.map(({ expected, taken, cases }) => ({
    expected: slugsIn(expected, workflows),
    taken: slugsIn(taken, workflows),
    cases,
  }));
}

async function baselineOf({ setId, createdAt }: Evaluation): Promise<string | null> {
  const earlier = await prisma().evaluation.findMany({
    where: { setId, status: "finished", createdAt: { lt: createdAt } },
    orderBy: { createdAt: "desc" },
  });
  const asPublished = earlier.find((it) => !planOf(it).standIns && !planOf(it).connection);
  return (asPublished ?? earlier[0])?.id ?? null;
}
