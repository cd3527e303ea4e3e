import type { Transaction } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";
import { gist, MAX_ENTRIES, MAX_EPISODES, type Proposal } from "./guardrails";
import type { PassData } from "./records";
import {
  changeMemory,
  NOTHING_WRITTEN,
  readMemory,
  toEntry,
  toEpisode,
  type ScopeColumns,
} from "./store";
import type { MemoryEntry } from "./views";

export interface Findings extends Pick<PassData, "blocked" | "error"> {
  passed: Proposal[];
  episode: { content: string; capabilities: string[] };
}

export interface Author {
  executionId: string;
  stepId: string;
}

/** Writes what a pass found, once: asked again, or after a deletion, it gives the outcome that stands. */
export function closePass(
  scope: ScopeColumns,
  author: Author,
  findings: Findings | "cancelled",
): Promise<PassData> {
  return changeMemory(scope, async (transaction) => {
    const where = { stepId: author.stepId };
    const pass = await transaction.memoryPass.findUnique({ where });
    const isStored = await transaction.workflow.count({ where: { id: scope.workflowId } });
    if (!pass || !isStored) return { ...NOTHING_WRITTEN, voided: "the memory was deleted" };
    if (pass.outcome) return pass.outcome as unknown as PassData;
    const outcome: PassData =
      findings === "cancelled"
        ? { ...NOTHING_WRITTEN, voided: "the run was cancelled" }
        : await write(transaction, scope, author, findings);
    await transaction.memoryPass.update({ where, data: { outcome: outcome as object } });
    return outcome;
  });
}

async function write(
  transaction: Transaction,
  scope: ScopeColumns,
  { executionId, stepId }: Author,
  findings: Findings,
): Promise<PassData> {
  const before = await readMemory(scope, transaction);
  const common = { ...scope, executionId, createdAt: new Date(), capabilities: [] as string[] };
  const outcome: PassData = {
    ...NOTHING_WRITTEN,
    written: [],
    blocked: [...findings.blocked],
    error: findings.error,
  };

  let entries: MemoryEntry[] = before.entries;
  for (const [index, { kind, content, replaces, source }] of findings.passed.entries()) {
    const repeated = entries.find((entry) => gist(entry.content) === gist(content));
    const replaced = entries.find((entry) => entry.id === replaces && entry !== repeated);
    // A fact that a capability has just confirmed is written afresh, which starts its 30 days again.
    const isRenewal =
      kind === "fact" && repeated?.kind === "fact" && repeated.execution_id !== executionId;
    if (repeated && !isRenewal) {
      outcome.blocked.push({ kind, content, reason: "already remembered" });
      continue;
    }
    const entry = toEntry({ ...common, id: derivedId(stepId, "entry", index), kind, content });
    entries = [...entries.filter((it) => it !== repeated && it !== replaced), entry];
    outcome.written.push({ ...entry, source, replaced: (replaced ?? repeated)?.content ?? null });
  }

  const episode = {
    ...common,
    ...findings.episode,
    id: derivedId(stepId, "episode"),
    kind: "episode",
  };
  const kept = [...entries.slice(-MAX_ENTRIES), ...before.episodes.slice(1 - MAX_EPISODES)];
  const keptIds = new Set(kept.map(({ id }) => id));
  const added = outcome.written
    .filter(({ id }) => keptIds.has(id))
    .map(({ id, kind, content }) => ({
      ...common,
      id,
      kind,
      content,
      capabilities: kind === "fact" ? episode.capabilities : [],
    }));
  await transaction.memory.deleteMany({ where: { ...scope, id: { notIn: [...keptIds] } } });
  await transaction.memory.createMany({ data: [...added, episode] });
  return {
    ...outcome,
    episode: toEpisode(episode),
    evicted: entries.length + before.episodes.length - kept.length,
  };
}
