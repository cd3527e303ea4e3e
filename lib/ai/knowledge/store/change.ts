import { EventEmitter } from "node:events";
import { notFound } from "@/lib/core/errors";
import { prisma, type Transaction } from "@/lib/platform/db/client";

export interface LockedCollection {
  id: string;
  projectId: string;
  /** The new one, for every document that the change touches. */
  revision: number;
}

/** Raising the revision locks the collection, so its changes commit in the order of their revisions. */
export function changeCollection<Result>(
  id: string,
  change: (transaction: Transaction, collection: LockedCollection) => Promise<Result>,
): Promise<Result> {
  return prisma().$transaction(
    async (transaction) => {
      const [collection] = await transaction.$queryRaw<LockedCollection[]>`
        UPDATE collections SET revision = revision + 1 WHERE id = ${id}
        RETURNING id, project_id AS "projectId", revision`;
      if (!collection) throw notFound("collection");
      return change(transaction, collection);
    },
    { maxWait: 30_000, timeout: 120_000 },
  );
}

/** Takes a document's passages out of the index. The caller resets or deletes its row. */
export async function removePassages(
  transaction: Transaction,
  { id, collectionId, passageCount }: { id: string; collectionId: string; passageCount: number },
): Promise<void> {
  if (passageCount === 0) return;
  await transaction.passage.deleteMany({ where: { documentId: id } });
  const data = { passageCount: { decrement: passageCount } };
  await transaction.collection.update({ where: { id: collectionId }, data });
}

export async function passagesInProject(
  transaction: Transaction,
  projectId: string,
): Promise<number> {
  const where = { projectId };
  const { _sum } = await transaction.collection.aggregate({ where, _sum: { passageCount: true } });
  return _sum.passageCount ?? 0;
}

/** Tells this process's indexer of work. Other processes, and what the pages change, wait for a sweep. */
export const indexingWanted = new EventEmitter<{ work: [] }>();
