// A restored instance may be a second copy of one that is still at work. So it is held: no trigger starts
// a run, and no run that came unfinished from the backup goes on, until an instance admin resumes it.
import type { ClientBase } from "pg";
import { RequestError } from "@/lib/core/errors";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeInstanceAdmin } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";

const key = "held_since";

export const HOLD_NOTICE =
  'Triggers and unfinished runs are held. If no other copy of this instance is at work, run "switchboard resume", or press Resume on any page.';

/** Part of a restore's transaction. A backup of a held instance keeps its earlier time. */
export async function holdInstance(client: ClientBase): Promise<void> {
  await client.query("UPDATE executions SET held = true WHERE finished_at IS NULL");
  await client.query(
    "INSERT INTO instance_facts (key, value) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    [key, new Date().toISOString()],
  );
}

export async function isHeld(): Promise<boolean> {
  return (await prisma().instanceFact.count({ where: { key } })) > 0;
}

/** A 503, so that a sender tries again later. */
export async function refuseIfHeld(): Promise<void> {
  if (!(await isHeld())) return;
  const message =
    "This instance was restored from a backup, and its triggers are held until an admin resumes them.";
  throw new RequestError(503, "instance_held", message);
}

/** False if it was not held. The time spent held does not count against a run. Each process finds the runs at its next sweep. */
export async function resumeInstance(actor: Actor): Promise<boolean> {
  authorizeInstanceAdmin(actor);
  return prisma().$transaction(
    async (transaction) => {
      const [fact] = await transaction.$queryRaw<
        { value: string }[]
      >`DELETE FROM instance_facts WHERE key = ${key} RETURNING value`;
      if (!fact) return false;
      const heldMs = Math.max(0, Date.now() - Date.parse(fact.value));
      // A waiting run's deadline moves on when it wakes.
      await transaction.$executeRaw`
        UPDATE executions SET deadline_at = deadline_at + ${heldMs}::float8 * interval '1 ms', waited_ms = waited_ms + ${heldMs}::float8
        WHERE held AND status IN ('running', 'queued')`;
      await transaction.execution.updateMany({ where: { held: true }, data: { held: false } });
      for (const subject of await transaction.project.findMany({
        select: { id: true, name: true },
      }))
        await recordChange(
          actor,
          { projectId: subject.id, action: "project.resumed", subject },
          transaction,
        );
      return true;
    },
    { timeout: 60_000 },
  );
}
