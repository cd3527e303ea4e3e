import { notFound } from "@/lib/core/errors";
import { prisma, type Transaction } from "@/lib/platform/db/client";

/**
 * Makes a change to what the project's catalog holds. Raising the revision first tells every
 * process to drop its cached catalog, and its row lock takes such changes one at a time.
 */
export function changeProject<Result>(
  projectId: string,
  change: (transaction: Transaction, revision: number) => Promise<Result>,
  extraMs = 0,
): Promise<Result> {
  return prisma().$transaction(
    async (transaction) => {
      const [project] = await transaction.project.updateManyAndReturn({
        where: { id: projectId },
        data: { revision: { increment: 1 } },
        select: { revision: true },
      });
      if (!project) throw notFound("project");
      return change(transaction, project.revision);
    },
    { maxWait: 30_000, timeout: 60_000 + extraMs },
  );
}
