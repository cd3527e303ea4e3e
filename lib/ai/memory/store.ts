import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Memory } from "@/lib/platform/db/generated/client";
import { IDLE_LIMIT } from "@/lib/platform/db/outage";
import { derivedId } from "@/lib/platform/ids";
import { episodeWithoutRequest } from "./guardrails";
import type { EntryKind, PassData } from "./records";
import { SourceText } from "./source-text";
import type { Episode, MemoryAddress, MemoryEntry, MemoryView } from "./views";

export type ScopeColumns = Pick<
  Memory,
  "projectId" | "workflowId" | "nodeId" | "userKind" | "userId" | "test"
>;

export const NOTHING_WRITTEN: PassData = {
  written: [],
  blocked: [],
  episode: null,
  evicted: 0,
  voided: null,
  error: null,
};

export function scopeOf(projectId: string, address: MemoryAddress): ScopeColumns {
  const {
    workflow_id: workflowId,
    node_id: nodeId,
    user_kind: userKind,
    user_id: userId,
    test,
  } = address;
  return { projectId, workflowId, nodeId, userKind, userId, test };
}

export function scopeHash({ workflowId, nodeId, userKind, userId, test }: ScopeColumns): string {
  return derivedId(workflowId, nodeId, userKind, userId, String(test));
}

type Shown = Pick<Memory, "id" | "kind" | "content" | "executionId" | "createdAt">;

export function toEntry({ id, kind, content, executionId, createdAt }: Shown): MemoryEntry {
  return {
    id,
    kind: kind as EntryKind,
    content,
    execution_id: executionId,
    created_at: createdAt.toISOString(),
  };
}

export function toEpisode(row: Shown & Pick<Memory, "capabilities">): Episode {
  return { ...toEntry(row), kind: "episode", capabilities: row.capabilities };
}

export async function readMemory(
  scope: ScopeColumns,
  client: Transaction = prisma(),
): Promise<MemoryView> {
  const rows = await client.memory.findMany({ where: scope, orderBy: { sequence: "asc" } });
  return {
    entries: rows.filter((row) => row.kind !== "episode").map(toEntry),
    episodes: rows.filter((row) => row.kind === "episode").map(toEpisode),
  };
}

/** Changes to one scope take turns, so that the caps hold and a deletion is never overtaken. */
export function changeMemory<Result>(
  scope: ScopeColumns,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return prisma().$transaction(
    async (transaction) => {
      await transaction.$executeRawUnsafe(IDLE_LIMIT);
      await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${scopeHash(scope)}, 0))`;
      return change(transaction);
    },
    { maxWait: 30_000, timeout: 60_000 },
  );
}

/** Deletes one item, or all. A pass that is still to come has seen what was deleted, and so is void. */
export function forget(scope: ScopeColumns, itemId?: string): Promise<number> {
  return changeMemory(scope, async (transaction) => {
    if (itemId !== undefined) await forgetQuotations(transaction, scope, itemId);
    const { count } = await transaction.memory.deleteMany({ where: { ...scope, id: itemId } });
    if (count === 0 && itemId !== undefined) return 0;
    const outcome = JSON.stringify({
      ...NOTHING_WRITTEN,
      voided: "the memory was deleted",
    } satisfies PassData);
    await transaction.$executeRaw`UPDATE memory_passes SET outcome = ${outcome}::json WHERE scope = ${scopeHash(scope)} AND outcome IS NULL`;
    return count;
  });
}

/** An episode quotes its request, which would bring a deleted entry's words back into the prompt. */
async function forgetQuotations(
  transaction: Transaction,
  scope: ScopeColumns,
  entryId: string,
): Promise<void> {
  const { entries, episodes } = await readMemory(scope, transaction);
  const entry = entries.find(({ id }) => id === entryId);
  if (!entry) return;
  for (const { id, content, capabilities, execution_id } of episodes) {
    const isOrigin = execution_id === entry.execution_id;
    if (!isOrigin && !new SourceText(content).mentions(entry.content)) continue;
    const data = { content: episodeWithoutRequest(capabilities) };
    await transaction.memory.update({ where: { id }, data });
  }
}
