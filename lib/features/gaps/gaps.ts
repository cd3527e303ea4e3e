import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { equals, runsSeenBy, type Condition } from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { givingWay } from "@/lib/platform/give-way";
import { groupReports, lockGaps } from "./group-reports";
import { readQuestions, tallyGaps, type Reading } from "./read-reports";
import { sharedWords } from "./shared-words";
import { openStanding } from "./standing";
import { GAP_STATUSES, type Gap, type GapStatus } from "./views";

const MOST_GAPS = 1000;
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
  return readGaps(reading, conditions, { wanted: status, mostQuestions: QUESTIONS_LISTED });
}

export async function getGap(actor: Actor, projectId: string, id: string): Promise<Gap> {
  const reading = await openGaps(actor, projectId);
  const [gap] = isPossibleId(id)
    ? await readGaps(reading, [equals("gap_id", id)], { mostQuestions: QUESTIONS_SHOWN })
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
    const message = "Only somebody who may read what a gap is about may dismiss or restore it.";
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

async function readGaps(
  reading: Reading,
  conditions: Condition[],
  { wanted = "all", mostQuestions }: { wanted?: GapStatus | "all"; mostQuestions: number },
): Promise<Gap[]> {
  const tallies = await tallyGaps(reading, conditions);
  if (tallies.length === 0) return [];
  const workflowFor = await openStanding(reading.projectId);
  const gaps: Omit<Gap, "questions">[] = [];
  for await (const tally of givingWay(tallies)) {
    const { id, dismissed, needs, count, users, last_asked_at, workflow_id } = tally;
    const workflow = await workflowFor(tally);
    const status = dismissed ? "dismissed" : workflow?.serves ? "closed" : "open";
    if (wanted !== "all" && wanted !== status) continue;
    const need = needs[0] ?? sharedWords(tally.by_person ?? []);
    gaps.push({ id, need, needs, status, count, users, last_asked_at, workflow_id, workflow });
    if (gaps.length === MOST_GAPS) break;
  }
  const ids = gaps.map(({ id }) => id);
  const questions = await readQuestions(reading, ids, mostQuestions);
  return gaps.map((gap) => ({ ...gap, questions: questions.get(gap.id) ?? [] }));
}
