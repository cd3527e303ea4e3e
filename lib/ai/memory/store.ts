import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Memory } from "@/lib/platform/db/generated/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import { IDLE_LIMIT } from "@/lib/platform/db/outage";
import { sharedRead } from "@/lib/platform/db/together";
import { derivedId } from "@/lib/platform/ids";
import { episodeWithoutRequest } from "./guardrails";
import type { PassData } from "./records";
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

/** SQL: the rows of the scope that `scopeValues` gives as the first five values. */
export const IN_SCOPE =
  "workflow_id = $1 AND node_id = $2 AND user_kind = $3 AND user_id = $4 AND test = $5";

/** SQL: the column `items`, for `toMemory`. */
export const ITEMS = `ARRAY(
  SELECT json_build_object('id', id, 'kind', kind, 'content', content, 'execution_id', execution_id,
                           'created_at', ${isoTime("created_at")}, 'capabilities', coalesce(capabilities, '{}'))
  FROM memories WHERE ${IN_SCOPE} ORDER BY sequence) AS items`;

export interface Items {
  items: (Episode | (MemoryEntry & Pick<Episode, "capabilities">))[];
}

export function scopeValues(scope: ScopeColumns): (string | boolean)[] {
  return [scope.workflowId, scope.nodeId, scope.userKind, scope.userId, scope.test];
}

export function toMemory({ items }: Items): MemoryView {
  return {
    entries: items.flatMap(({ capabilities: _tools, ...it }) => (it.kind === "episode" ? [] : it)),
    episodes: items.filter((it) => it.kind === "episode"),
  };
}

export async function readMemory(scope: ScopeColumns): Promise<MemoryView> {
  const read = { name: "read-memory", text: `SELECT ${ITEMS}`, values: scopeValues(scope) };
  return toMemory((await sharedRead<Items>(read))[0] as Items);
}

/** SQL: changes to the scope whose hash is $1 take turns, so that the caps hold and a deletion is never overtaken. */
export const TAKE_TURN = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))";

function changeMemory<Result>(
  scope: ScopeColumns,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return prisma().$transaction(
    async (transaction) => {
      await transaction.$executeRawUnsafe(IDLE_LIMIT);
      await transaction.$executeRawUnsafe(TAKE_TURN, scopeHash(scope));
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
  const { entries, episodes } = toMemory(
    (await transaction.$queryRawUnsafe<[Items]>(`SELECT ${ITEMS}`, ...scopeValues(scope)))[0],
  );
  const entry = entries.find(({ id }) => id === entryId);
  if (!entry) return;
  for (const { id, content, capabilities, execution_id } of episodes) {
    const isOrigin = execution_id === entry.execution_id;
    if (!isOrigin && !new SourceText(content).mentions(entry.content)) continue;
    const data = { content: episodeWithoutRequest(capabilities) };
    await transaction.memory.update({ where: { id }, data });
  }
}
