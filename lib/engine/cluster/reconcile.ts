// Keeps the runs in this process's memory equal to those that the database gives it.
import { aboutRun, log } from "@/lib/platform/settings/log";
import { query } from "../records/store";
import type { Runner } from "../run/runner";

/** Drops the runs that have been taken over, and gives the ids of those that this process owns. */
export async function dropLostRuns(processId: string, runner: Runner): Promise<string[]> {
  // Taken first: a run that is launched during the query may be missing from its reply.
  const held = [...runner.held.values()];
  const owned = await query<{ id: string; epoch: number }>(
    "SELECT id, wakes AS epoch FROM executions WHERE executor_id = $1",
    [processId],
  );
  const epochs = new Map(owned.map(({ id, epoch }) => [id, epoch]));
  for (const journal of held.filter(({ run }) => epochs.get(run.id) !== run.epoch)) {
    log().debug(aboutRun(journal.run), "Dropped a run that is no longer this process's");
    journal.abandon();
  }
  return [...epochs.keys()];
}

/**
 * Also launches stranded runs: those that this process owns and is not running, for which no takeover
 * would come. That happens when the reply to a claim is lost, or DBOS refuses a checkpoint.
 */
export async function reconcileRuns(processId: string, runner: Runner): Promise<void> {
  for (const id of await dropLostRuns(processId, runner))
    if (!runner.held.has(id)) await runner.resume(id);
}
