import type { Rehearsal } from "@/lib/core/rehearsal";
import type { Actor } from "@/lib/platform/access/actor";
import { database } from "@/lib/platform/db/client";
import { authorizeShape } from "./read";
import type { RehearsalNote } from "./trace-views";

/** Null for an ordinary run. */
export async function getRehearsal(actor: Actor, id: string): Promise<RehearsalNote | null> {
  const { shown } = await authorizeShape(actor, id, "builder");
  const { rows } = await database().pool.query<{ context: { rehearsal?: Rehearsal } }>(
    `SELECT e.context FROM executions e JOIN executions root ON root.id = e.root_id
     WHERE e.id = $1 AND root.trigger IN ('test', 'evaluation', 'replay')`,
    [id],
  );
  const found = rows[0]?.context.rehearsal;
  if (!found) return null;
  if (found.kind === "test") {
    return {
      ...shown({ kind: "test" as const, name: found.name }),
      isEvaluation: Boolean(found.evaluation),
    };
  }
  return { kind: "replay", live: found.live, fromNodeId: found.fromNodeId };
}
