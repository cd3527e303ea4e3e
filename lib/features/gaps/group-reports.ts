import { Grouper, MOST_BY_MEANING, MOST_WORDINGS } from "@/lib/ai/gaps/grouper";
import { MINUTE_MS } from "@/lib/core/deadline";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { givingWay } from "@/lib/platform/give-way";
import { derivedId } from "@/lib/platform/ids";

const REPORTS_AT_ONCE = 500;

/** Gives each new report its gap, once and for good. Doing it on reading spares the runs a lock. */
export async function groupReports(projectId: string): Promise<void> {
  const where = { projectId, gapId: null };
  if (!(await prisma().gapReport.findFirst({ where, select: { id: true } }))) return;
  await prisma().$transaction(
    async (transaction) => {
      await lockGaps(projectId, transaction);
      const grouper = await knownGaps(projectId, transaction);
      while (await placeNext(projectId, grouper, transaction));
      // On every report, so that a gap stays dismissed when its older runs are deleted.
      await transaction.$executeRaw`
        UPDATE gap_reports SET dismissed = true WHERE project_id = ${projectId} AND NOT dismissed
          AND gap_id IN (SELECT gap_id FROM gap_reports WHERE project_id = ${projectId} AND dismissed)`;
    },
    { maxWait: MINUTE_MS, timeout: 10 * MINUTE_MS },
  );
}

export async function lockGaps(projectId: string, transaction: Transaction): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`gaps ${projectId}`}, 0))`;
}

/** Those that were asked last are added last, as a grouper forgets the oldest first. */
async function knownGaps(projectId: string, transaction: Transaction): Promise<Grouper> {
  const grouper = new Grouper();
  const gaps = await transaction.$queryRaw<{ id: string; needs: string[] }[]>`
    SELECT gap_id AS id, (array_agg(need ORDER BY asked DESC, first_at))[1:${MOST_WORDINGS}::int] AS needs
    FROM (SELECT gap_id, need, count(*) AS asked, min(created_at) AS first_at, max(created_at) AS last_at
          FROM gap_reports WHERE project_id = ${projectId} AND gap_id IS NOT NULL GROUP BY 1, 2) wordings
    GROUP BY gap_id ORDER BY max(last_at)`;
  for await (const { id, needs } of givingWay(gaps))
    for (const need of needs) grouper.addWording(id, need);
  const latest = gaps.slice(-MOST_BY_MEANING).map(({ id }) => id);
  const meanings = await transaction.$queryRaw<
    { id: string; vector: Uint8Array; vectorModel: string }[]
  >`SELECT DISTINCT ON (gap_id, vector_model) gap_id AS id, vector, vector_model AS "vectorModel"
    FROM gap_reports WHERE project_id = ${projectId} AND gap_id = ANY(${latest}) AND vector IS NOT NULL
    ORDER BY gap_id, vector_model, created_at`;
  for (const meaning of meanings) grouper.addMeaning(meaning.id, meaning);
  return grouper;
}

/** Whether there may be more. */
async function placeNext(
  projectId: string,
  grouper: Grouper,
  transaction: Transaction,
): Promise<boolean> {
  const reports = await transaction.gapReport.findMany({
    where: { projectId, gapId: null },
    select: { id: true, need: true, vector: true, vectorModel: true, leastCosine: true },
    orderBy: { createdAt: "asc" },
    take: REPORTS_AT_ONCE,
  });
  const gapIds: string[] = [];
  for await (const report of givingWay(reports))
    gapIds.push(grouper.place(report, derivedId(report.id, "gap")));
  const ids = reports.map(({ id }) => id);
  await transaction.$executeRaw`
    UPDATE gap_reports SET gap_id = placed.gap_id
    FROM unnest(${ids}::text[], ${gapIds}::text[]) placed(id, gap_id)
    WHERE gap_reports.id = ANY(${ids}) AND gap_reports.id = placed.id`;
  return reports.length === REPORTS_AT_ONCE;
}
