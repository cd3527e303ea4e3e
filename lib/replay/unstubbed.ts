import type { Warning } from "@/lib/contract/errors";
import { NOT_STUBBED } from "@/lib/contract/rehearsal";
import { database, prisma } from "@/lib/db/client";
import { engine } from "@/lib/executions/engine";

const LOOK_AGAIN_MS = 10_000;

export interface Unstubbed {
  execution_id: string;
  workflow_name: string;
  node_id: string;
  /** Names the node or the tool, and says how to stub it. */
  message: string;
}

// A step that only passes on its child's refusal is left out.
const REFUSALS = `
  SELECT s.execution_id, e.workflow_name, s.node_id, s.warnings,
         CASE WHEN NOT EXISTS (SELECT FROM executions child WHERE child.parent_id = e.id
                               AND child.parent_step_id = s.id) THEN s.error END AS error
  FROM executions e JOIN steps s ON s.execution_id = e.id
  WHERE e.root_id = $1 AND (strpos(s.error::text, $2) > 0 OR strpos(s.warnings::text, $2) > 0)
  ORDER BY s.started_at, s.id`;

/**
 * All that a test's run was refused, at any depth, even where an error branch or an agent went on
 * without it. It first waits for the children that go on alone, which their deadlines bound.
 */
export async function unstubbedIn(rootId: string): Promise<Unstubbed[]> {
  await waitForTree(rootId);
  const { rows } = await database().pool.query<
    Omit<Unstubbed, "message"> & { warnings: Warning[]; error: Warning | null }
  >(REFUSALS, [rootId, NOT_STUBBED]);
  const found = new Map<string, Unstubbed>();
  for (const { warnings, error, ...place } of rows) {
    for (const { code, message } of error ? [...warnings, error] : warnings) {
      const key = `${place.workflow_name} ${message}`;
      if (code === NOT_STUBBED && !found.has(key)) found.set(key, { ...place, message });
    }
  }
  return [...found.values()];
}

async function waitForTree(rootId: string): Promise<void> {
  const where = { rootId, status: "running" };
  for (;;) {
    const going = await prisma().execution.findMany({ where, select: { id: true } });
    if (going.length === 0) return;
    for (const { id } of going) await engine().waitWhileRunning(id, LOOK_AGAIN_MS);
  }
}
