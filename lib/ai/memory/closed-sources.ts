import { loadOffer } from "@/lib/ai/capabilities/candidates";
import { isOpenTo } from "@/lib/core/groups";
import type { RunUser } from "@/lib/core/run";
import { prisma } from "@/lib/platform/db/client";
import type { ScopeColumns } from "./store";

/** The ids of the facts and episodes from runs that called a workflow which is now closed to the user. */
export async function fromClosedWorkflows(
  scope: ScopeColumns,
  user: RunUser,
): Promise<Set<string>> {
  const { candidates } = await loadOffer(scope.projectId);
  const closed = candidates.flatMap(({ published }) =>
    published?.tool && !isOpenTo(published.groups, user) ? published.tool.name : [],
  );
  if (closed.length === 0) return new Set();
  const where = { ...scope, capabilities: { hasSome: closed } };
  const rows = await prisma().memory.findMany({ where, select: { id: true } });
  return new Set(rows.map(({ id }) => id));
}
