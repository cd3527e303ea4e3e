import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { equals, runsSeenBy, type Condition } from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { groupReports, lockGaps } from "./group-reports";
import { readQuestions, tallyGaps, type Reading } from "./read-reports";
import { workflowsFor } from "./standing";
import { GAP_STATUSES, type Gap } from "./views";

const QUESTIONS_LISTED = 5;
const QUESTIONS_SHOWN = 200;

export const gapFilterSchema = closedObject({
  status: z.enum([...GAP_STATUSES, "all"]).default("open"),
  execution_id: plainText(100).optional().describe("Only those of this run and the runs below."),
});

export const gapChangeSchema = closedObject({ dismissed: z.boolean() });

/** Most asked first. */
export async function listGaps(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Gap[]> {
  const reading = await openGaps(actor, projectId);
  const { status, execution_id: runId } = parseRequest(gapFilterSchema, query);
  const conditions: Condition[] = [];
  if (status !== "all") conditions.push(equals("dismissed", status === "dismissed"));
  if (runId) conditions.push(reportedBy(runId));
  const gaps = await readGaps(reading, conditions, QUESTIONS_LISTED);
  return gaps.filter((gap) => status === "all" || gap.status === status);
}

export async function getGap(actor: Actor, projectId: string, id: string): Promise<Gap> {
  const reading = await openGaps(actor, projectId);
  const [gap] = isPossibleId(id)
    ? await readGaps(reading, [equals("gap_id", id)], QUESTIONS_SHOWN)
    : [];
  if (!gap) throw notFound("gap");
  return gap;
}

/** A dismissed gap goes on collecting its questions, out of the way. */
export async function changeGap(
  actor: Actor,
  projectId: string,
  id: string,
  body: unknown,
): Promise<Gap> {
  if ((await getGap(actor, projectId, id)).need === null) {
    const message = "Only somebody who may read a gap's questions may dismiss or restore it.";
    throw new RequestError(403, "forbidden", message);
  }
  const data = parseRequest(gapChangeSchema, body);
  await prisma().$transaction(async (transaction) => {
    await lockGaps(projectId, transaction);
    await transaction.gapReport.updateMany({ where: { projectId, gapId: id }, data });
  });
  return getGap(actor, projectId, id);
}

/** Every builder sees the counts. Needs and questions are values of their runs. */
async function openGaps(actor: Actor, projectId: string): Promise<Reading> {
  const role = await authorizeProject(actor, projectId, "builder");
  await groupReports(projectId);
  return { projectId, readable: runsSeenBy(actor, role) };
}

function reportedBy(runId: string): Condition {
  return (bind) =>
    `gap_id IN (SELECT gap_id FROM gap_reports WHERE ${bind(runId)} IN (execution_id, root_id))`;
}

async function readGaps(reading: Reading, conditions: Condition[], most: number): Promise<Gap[]> {
  const tallies = await tallyGaps(reading, conditions);
  const ids = tallies.map(({ id }) => id);
  const [workflows, questions] = await Promise.all([
    workflowsFor(reading.projectId, tallies),
    readQuestions(reading, ids, most),
  ]);
  return tallies.map(({ id, dismissed, needs, count, users, last_asked_at, workflow_id }) => {
    const workflow = workflows.get(id) ?? null;
    const status = dismissed ? "dismissed" : workflow?.serves ? "closed" : "open";
    return {
      ...{ id, need: needs[0] ?? null, needs, count, users, last_asked_at, workflow_id },
      status,
      workflow,
      questions: questions.get(id) ?? [],
    };
  });
}
