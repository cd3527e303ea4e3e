import { inTransaction } from "@/lib/platform/db/transaction";
import { derivedId } from "@/lib/platform/ids";
import { gist, MAX_ENTRIES, MAX_EPISODES, type Proposal } from "./guardrails";
import type { PassData } from "./records";
import {
  IN_SCOPE,
  ITEMS,
  NOTHING_WRITTEN,
  scopeHash,
  scopeValues,
  TAKE_TURN,
  toMemory,
  type Items,
  type ScopeColumns,
} from "./store";
import type { Episode, MemoryEntry, MemoryView } from "./views";

export interface Findings extends Pick<PassData, "blocked" | "error"> {
  passed: Proposal[];
  episode: { content: string; capabilities: string[] };
}

export interface Author {
  executionId: string;
  stepId: string;
}

const READ = `SELECT ${ITEMS}, outcome FROM memory_passes
  WHERE step_id = $6 AND EXISTS (SELECT FROM workflows WHERE id = $1)`;

/** $6 is the step, $7 its outcome, $8 the ids to keep (or null for all), $9 the new items and $10 the project. */
const WRITE = `WITH
  closed AS (UPDATE memory_passes SET outcome = $7 WHERE step_id = $6),
  evicted AS (DELETE FROM memories WHERE ${IN_SCOPE} AND id <> ALL($8))
  INSERT INTO memories (workflow_id, node_id, user_kind, user_id, test, project_id,
                        id, kind, content, capabilities, execution_id, created_at)
  SELECT $1, $2, $3, $4, $5, $10, r.* FROM json_to_recordset($9) AS r(
    id text, kind text, content text, capabilities text[], execution_id text, created_at timestamptz)`;

interface Change {
  outcome: PassData;
  /** Null keeps all. */
  keptIds: string[] | null;
  added: Items["items"];
}

const CANCELLED: Change = {
  outcome: { ...NOTHING_WRITTEN, voided: "the run was cancelled" },
  keptIds: null,
  added: [],
};

/** Writes what a pass found, once: asked again, or after a deletion, it gives the outcome that stands. */
export function closePass(
  scope: ScopeColumns,
  author: Author,
  findings: Findings | "cancelled",
): Promise<PassData> {
  const where = [...scopeValues(scope), author.stepId];
  return inTransaction(async (client) => {
    const [, { rows }] = await Promise.all([
      client.query({ name: "memory-turn", text: TAKE_TURN, values: [scopeHash(scope)] }),
      client.query<Items & { outcome: PassData | null }>({
        name: "read-pass",
        text: READ,
        values: where,
      }),
    ]);
    const [pass] = rows;
    if (!pass) return { ...NOTHING_WRITTEN, voided: "the memory was deleted" };
    if (pass.outcome) return pass.outcome;
    const { outcome, keptIds, added } =
      findings === "cancelled" ? CANCELLED : changeOf(toMemory(pass), author, findings);
    const values = [
      ...where,
      JSON.stringify(outcome),
      keptIds,
      JSON.stringify(added),
      scope.projectId,
    ];
    await client.query({ name: "close-pass", text: WRITE, values });
    return outcome;
  });
}

function changeOf(before: MemoryView, { executionId, stepId }: Author, findings: Findings): Change {
  const common = { execution_id: executionId, created_at: new Date().toISOString() };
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
    const entry = { id: derivedId(stepId, "entry", index), kind, content, ...common };
    entries = [...entries.filter((it) => it !== repeated && it !== replaced), entry];
    outcome.written.push({ ...entry, source, replaced: (replaced ?? repeated)?.content ?? null });
  }

  const episode: Episode = {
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
  const evicted = entries.length + before.episodes.length - kept.length;
  return {
    outcome: { ...outcome, episode, evicted },
    keptIds: [...keptIds],
    added: [...added, episode],
  };
}
