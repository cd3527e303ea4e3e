// A run and all runs below it share one numbering, so a capability's marks still hold in its caller's answer.
import type { Citation, Passage } from "@/lib/core/citation-views";
import type { Json } from "@/lib/core/json";
import { citedIn } from "@/lib/core/marks";
import { database, prisma } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";
import type { Hit } from "../views";

/** SQL: whether any run in the tree of the execution `e` was given a passage. */
export const HAS_PASSAGES =
  "EXISTS (SELECT FROM found_passages WHERE root_id = e.root_id) AS has_passages";

/** Gives each passage its mark. One that has been given before keeps its own. */
export async function numberPassages<Found extends Passage & Partial<Hit>>(
  runId: string,
  passages: Found[],
): Promise<({ n: number } & Found)[]> {
  if (passages.length === 0) return [];
  const keyOf = (it: Passage): string => derivedId(it.document_id, it.position, it.text);
  return prisma().$transaction(
    async (transaction) => {
      const { rootId } = await transaction.execution.findUniqueOrThrow({
        where: { id: runId },
        select: { rootId: true },
      });
      await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`marks ${rootId}`}, 0))`;
      const { foundPassage } = transaction;
      const where = { rootId, key: { in: passages.map(keyOf) } };
      const known = await foundPassage.findMany({ where, select: { key: true, n: true } });
      const marks = new Map(known.map(({ key, n }) => [key, n]));
      const { _max } = await foundPassage.aggregate({ where: { rootId }, _max: { n: true } });
      const data = passages
        .filter((passage) => !marks.has(keyOf(passage)))
        .map(({ score: _score, ...content }, at) => {
          return {
            rootId,
            n: (_max.n ?? 0) + at + 1,
            key: keyOf(content),
            content: content as Passage,
          };
        });
      await foundPassage.createMany({ data });
      for (const { key, n } of data) marks.set(key, n);
      return passages.map((passage) => ({ n: marks.get(keyOf(passage)) ?? 0, ...passage }));
    },
    { maxWait: 30_000, timeout: 30_000 },
  );
}

export async function foundPassages(runId: string, marks: number[]): Promise<Citation[]> {
  if (marks.length === 0) return [];
  const { rows } = await database().pool.query<{ n: number; content: Passage }>(
    `SELECT n, content FROM found_passages f JOIN executions e ON e.root_id = f.root_id
     WHERE e.id = $1 AND n = ANY($2::int[]) ORDER BY n`,
    [runId, [...new Set(marks)].filter((n) => (n | 0) === n)],
  );
  return rows.map(({ n, content }) => ({ n, ...content }));
}

export function citationsOf(runId: string, output: Json): Promise<Citation[]> {
  return foundPassages(runId, citedIn(output));
}
