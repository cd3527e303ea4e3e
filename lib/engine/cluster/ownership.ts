// A checkpoint is refused to a copy of a workflow that has been taken over. This stops its requests too.
import { getCurrentContextStore } from "@dbos-inc/dbos-sdk/internal/context";
import { messageOf } from "@/lib/core/errors";
import { aboutRun, log } from "@/lib/platform/settings/log";
import type { Journal } from "../records/journal";
import { query } from "../records/store";

const inFlight = new Set<{ workflowId: string; owner: string; journal: Journal }>();

/** For an effect of the present workflow, together with its checkpoint. */
export async function whileOwned<Result>(
  journal: Journal,
  effect: () => Promise<Result>,
): Promise<Result> {
  const { workflowId, ownerXid: owner } = getCurrentContextStore() ?? {};
  if (!workflowId || !owner) return effect();
  const entry = { workflowId, owner, journal };
  inFlight.add(entry);
  try {
    return await effect();
  } finally {
    inFlight.delete(entry);
  }
}

/** Unwinds the copies that are in an effect, and whose workflows are no longer theirs. */
export async function dropLostEffects(): Promise<void> {
  const effects = [...inFlight];
  if (effects.length === 0) return;
  try {
    const rows = await query<{ id: string; owner: string | null }>(
      "SELECT workflow_uuid AS id, owner_xid AS owner FROM dbos.workflow_status WHERE workflow_uuid = ANY($1)",
      [effects.map(({ workflowId }) => workflowId)],
    );
    const owners = new Map(rows.map(({ id, owner }) => [id, owner]));
    for (const { workflowId, owner, journal } of effects) {
      if (owners.get(workflowId) === owner) continue;
      log().info(aboutRun(journal.run), "Dropped a call of a run that was taken over");
      journal.letGo();
    }
  } catch (error) {
    log().warn(`Could not check which runs are still this process's: ${messageOf(error)}`);
  }
}
