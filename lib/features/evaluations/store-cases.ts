import { RequestError } from "@/lib/core/errors";
import { canonicalJson } from "@/lib/core/json";
import { prisma } from "@/lib/platform/db/client";
import type { EvaluationCase, EvaluationSet } from "@/lib/platform/db/generated/client";
import { derivedId } from "@/lib/platform/ids";
import type { CaseContent } from "./case-content";
import { MOST_CASES, type Added } from "./views";

export interface NewCase extends Partial<
  Pick<EvaluationCase, "sourceId" | "userKind" | "userId" | "keyId" | "subject">
> {
  content: CaseContent;
  /** Where the caller gave it, as in "row 7". */
  place: string;
}

export function columnsOf(
  content: CaseContent,
  sourceId: string | null = null,
): { key: string; fingerprint: string; content: object } {
  const key = derivedId(sourceId ?? canonicalJson([content.question, content.user]));
  return { key, fingerprint: derivedId(key, canonicalJson(content)), content };
}

/** All or nothing. A question that the set already has is updated in its place, so a repeat adds nothing. */
export function storeCases(
  { id: setId, projectId }: EvaluationSet,
  cases: NewCase[],
  { replace = false, overwrite = true } = {},
): Promise<Omit<Added, "notes">> {
  const given = distinct(cases);
  return prisma().$transaction(
    async (transaction) => {
      await transaction.$executeRaw`SELECT FROM evaluation_sets WHERE id = ${setId} FOR NO KEY UPDATE`;
      const stored = await transaction.evaluationCase.findMany({
        where: { setId },
        select: { id: true, key: true, fingerprint: true, position: true, sourceId: true },
        orderBy: { position: "asc" },
      });
      const byKey = new Map(stored.map((row) => [row.key, row]));
      const dropped = stored.filter(({ key, sourceId }) => replace && !sourceId && !given.has(key));
      const changed = [...given.values()].filter(
        ({ key, fingerprint }) =>
          !byKey.has(key) || (overwrite && byKey.get(key)?.fingerprint !== fingerprint),
      );
      const updated = changed.flatMap(({ key }) => byKey.get(key) ?? []);
      const added = changed.length - updated.length;
      const total = stored.length - dropped.length + added;
      if (total > MOST_CASES) {
        const message = `A set holds up to ${MOST_CASES} cases, and this would make ${total}.`;
        throw new RequestError(422, "too_many_cases", message);
      }

      let last = stored.at(-1)?.position ?? 0;
      const data = changed.map(({ place: _place, ...row }) => {
        const { id, position = ++last } = byKey.get(row.key) ?? {};
        return { ...row, id, position, setId, projectId };
      });
      const going = [...dropped, ...updated].map(({ id }) => id);
      await transaction.evaluationCase.deleteMany({ where: { id: { in: going } } });
      await transaction.evaluationCase.createMany({ data });
      return { added, updated: updated.length, deleted: dropped.length };
    },
    { maxWait: 30_000, timeout: 60_000 },
  );
}

type Keyed = Omit<NewCase, "content"> & ReturnType<typeof columnsOf>;

function distinct(cases: NewCase[]): Map<string, Keyed> {
  const byKey = new Map<string, Keyed>();
  for (const given of cases) {
    const row = { ...given, ...columnsOf(given.content, given.sourceId) };
    const first = byKey.get(row.key) ?? row;
    if (first.fingerprint !== row.fingerprint) {
      const message = `The same question is in ${first.place} and ${row.place}, with different expectations. Keep one.`;
      throw new RequestError(422, "duplicate_case", message);
    }
    byKey.set(row.key, first);
  }
  return byKey;
}
