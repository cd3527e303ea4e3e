import { RequestError } from "@/lib/core/errors";
import { parseRequest } from "@/lib/core/parse";
import { engine } from "@/lib/engine/handle";
import type { Actor } from "@/lib/platform/access/actor";
import { keyIdOf } from "@/lib/platform/access/ownership";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { EvaluationSet } from "@/lib/platform/db/generated/client";
import { openEvaluation, openSet } from "./access";
import { contentOf } from "./case-content";
import { evaluator } from "./handle";
import { makePlan, type Plan } from "./plan";
import { getEvaluation } from "./read";
import { startSchema, type EvaluationDetail } from "./views";

const MOST_RUNNING = 5;
const MOST_KEPT = 50;

/** Runs only the cases that the actor may read, as a draft of theirs could send a question anywhere. */
export async function startEvaluation(
  actor: Actor,
  setId: string,
  body: unknown = {},
): Promise<EvaluationDetail> {
  const { set, readable } = await openSet(actor, setId);
  const request = parseRequest(startSchema, body);
  engine().checkReady();
  const [cases, all] = await Promise.all([
    prisma().evaluationCase.findMany({
      where: { setId, ...readable },
      select: { id: true, content: true },
    }),
    prisma().evaluationCase.count({ where: { setId } }),
  ]);
  if (cases.length === 0) {
    const message = `This set has no cases${all > 0 ? " that you may read" : " yet"}.`;
    throw new RequestError(422, "no_cases", message);
  }
  const hasRubrics = cases.some((row) => contentOf(row).rubric);
  const plan = { ...(await makePlan(set, request, { hasRubrics })), keyId: keyIdOf(actor) };
  if (all > cases.length) {
    plan.notes.push(
      `Left out: ${all - cases.length} of ${all} cases, which come from runs that whoever started it may not read.`,
    );
  }
  const ids = cases.map(({ id }) => id);
  const id = await prisma().$transaction((transaction) => store(transaction, set, plan, ids), {
    maxWait: 30_000,
    timeout: 60_000,
  });
  await evaluator().take(id);
  return getEvaluation(actor, id);
}

async function store(
  transaction: Transaction,
  { id: setId, projectId }: EvaluationSet,
  plan: Plan,
  caseIds: string[],
): Promise<string> {
  const { evaluation } = transaction;
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`evaluations ${projectId}`}, 0))`;
  const running = await evaluation.count({ where: { status: "running", set: { projectId } } });
  if (running >= MOST_RUNNING) {
    const message = `This project has ${MOST_RUNNING} evaluations going. Wait for one, or cancel it.`;
    throw new RequestError(409, "too_many_evaluations", message);
  }
  const { id } = await evaluation.create({ data: { setId, plan: plan as object } });
  await transaction.$executeRaw`
    INSERT INTO evaluation_results
      (id, evaluation_id, project_id, position, fingerprint, content, user_kind, user_id, key_id, subject)
    SELECT gen_random_uuid(), ${id}, project_id, position, fingerprint, content, user_kind, user_id, key_id, subject
    FROM evaluation_cases WHERE id = ANY(${caseIds})`;
  await transaction.$executeRaw`
    DELETE FROM evaluations WHERE status <> 'running' AND id IN (
      SELECT id FROM evaluations WHERE set_id = ${setId} ORDER BY created_at DESC OFFSET ${MOST_KEPT})`;
  return id;
}

/** What was checked so far stays. One that has ended stays as it is. */
export async function cancelEvaluation(actor: Actor, id: string): Promise<EvaluationDetail> {
  await openEvaluation(actor, id);
  await stopEvaluations(actor, { id });
  return getEvaluation(actor, id);
}

export async function deleteEvaluation(actor: Actor, id: string): Promise<void> {
  await openEvaluation(actor, id);
  await stopEvaluations(actor, { id });
  await prisma().evaluation.deleteMany({ where: { id } });
}

export async function stopEvaluations(
  actor: Actor,
  which: { id: string } | { setId: string },
): Promise<void> {
  const stopped = await prisma().evaluation.updateManyAndReturn({
    where: { ...which, status: "running" },
    data: { status: "cancelled", finishedAt: new Date() },
    select: { id: true },
  });
  const going = await prisma().$queryRaw<{ id: string }[]>`
    SELECT e.id FROM evaluation_results r JOIN executions e ON e.root_id = r.id
    WHERE r.evaluation_id = ANY(${stopped.map(({ id }) => id)}) AND r.passed IS NULL
      AND e.finished_at IS NULL ORDER BY e.depth`;
  for (const { id } of going) await engine().cancel(id, actor.name);
}
