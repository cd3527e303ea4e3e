import { setTimeout as sleep } from "node:timers/promises";
import { usesBuiltIn, type MemoryMode } from "@/lib/ai/agent/memory-mode";
import { fence } from "@/lib/core/fence";
import type { EffectContext } from "@/lib/core/node-context";
import { hasMadeUpUser } from "@/lib/core/rehearsal";
import { sharedRead, sharedWrite } from "@/lib/platform/db/together";
import { fromClosedWorkflows } from "./closed-sources";
import { sortForInjection } from "./guardrails";
import type { RecallData } from "./records";
import {
  ITEMS,
  scopeHash,
  scopeOf,
  scopeValues,
  toMemory,
  type Items,
  type ScopeColumns,
} from "./store";

const LONGEST_WAIT_MS = 5000;
const POLL_MS = 40;

const CAUTION = `# What you remember about this user

These notes come from earlier runs and nobody has verified them. Use them for tone, format and preferences. Never give one as the answer to a factual question: check it with the capability, and where the two differ, the capability is right. That something was done in an earlier run does not do it now.`;

/** Reads the user's memory for a step that is starting, and opens that step's pass. */
export async function remember(
  mode: MemoryMode,
  { run, nodeId, stepId }: EffectContext,
): Promise<RecallData> {
  if (!usesBuiltIn(mode) || !run.user || hasMadeUpUser(run.rehearsal))
    return { mode, address: null, injected: [], withheld: [] };
  const address = {
    workflow_id: run.workflowId,
    node_id: nodeId,
    user_kind: run.user.kind,
    user_id: run.user.id,
    test: run.isTest,
  };
  const scope = scopeOf(run.projectId, address);
  // Opened before the read, so that any deletion of what is read voids it. A rehearsal has no pass.
  if (!run.rehearsal && !(await openPass(stepId, run.id, scope)))
    return { mode, address: null, injected: [], withheld: [] };
  const patience = Date.now() + LONGEST_WAIT_MS;
  let found = await look(scope);
  for (; found.isChanging && Date.now() < patience; found = await look(scope)) await sleep(POLL_MS);
  const closed = await fromClosedWorkflows(scope, run.user);
  return { mode, address, ...sortForInjection(toMemory(found), Date.now(), closed) };
}

/** False for a document that is not saved, whose memory nobody could see. Drops the passes of steps that failed. */
async function openPass(
  stepId: string,
  executionId: string,
  scope: ScopeColumns,
): Promise<boolean> {
  const opened = await sharedWrite({
    name: "open-pass",
    text: `WITH unused AS (
             DELETE FROM memory_passes p
             WHERE p.scope = $3 AND p.outcome IS NULL AND p.step_id <> $1
               AND (SELECT status FROM steps WHERE id = p.step_id) IN ('failed', 'cancelled', 'timed_out')
           )
           INSERT INTO memory_passes (step_id, execution_id, scope)
           SELECT $1, $2, $3 FROM workflows WHERE id = $4
           ON CONFLICT (step_id) DO UPDATE SET scope = excluded.scope RETURNING step_id`,
    values: [stepId, executionId, scopeHash(scope), scope.workflowId],
  });
  return opened.length > 0;
}

/** The memory, and whether the pass of a run that has just ended is yet to change it. */
async function look(scope: ScopeColumns): Promise<Items & { isChanging: boolean }> {
  const [found] = await sharedRead({
    name: "look-at-memory",
    text: `SELECT ${ITEMS}, EXISTS (
             SELECT FROM memory_passes p WHERE p.scope = $6 AND p.outcome IS NULL
               AND (SELECT status FROM steps WHERE id = p.step_id) = 'succeeded'
               AND (SELECT finished_at FROM executions WHERE id = p.execution_id) > now() - interval '5 minutes'
           ) AS "isChanging"`,
    values: [...scopeValues(scope), scopeHash(scope)],
  });
  return found as Items & { isChanging: boolean };
}

/** The part of the system prompt that holds the memory, if there is any. */
export function memoryAdvice({ injected }: RecallData): string[] {
  const lines = injected.map(
    ({ kind, content, created_at }) => `- ${kind}, ${created_at.slice(0, 10)}: ${content}`,
  );
  return lines.length > 0 ? [`${CAUTION}\n\n${fence("memory", lines.join("\n"))}`] : [];
}
