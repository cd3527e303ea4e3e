// No takeover comes for what a live process holds and is not running. That happens when the reply
// to a claim is lost with its connection, or a stale copy of a run finishes its DBOS workflow.
import { DBOSExecutor } from "@dbos-inc/dbos-sdk/internal/dbos-executor";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { loadRun, query } from "../records/store";
import type { Runner } from "../run/runner";
import { requeueWorkflows } from "../waits/shelve";

const HELD = `
  SELECT 'workflow' AS kind, workflow_uuid AS id, owner_xid AS mark FROM dbos.workflow_status
  WHERE status = 'PENDING' AND executor_id = $1
  UNION ALL
  SELECT 'run', id, wakes::text FROM executions e
  WHERE executor_id = $1 AND status = 'running' AND NOT EXISTS (
    SELECT FROM dbos.workflow_status WHERE workflow_uuid = e.id AND status IN ('PENDING', 'ENQUEUED'))`;

// Its checkpoints stay, so starting it again replays it.
const FORGET_OUTCOME = `
  DELETE FROM dbos.workflow_status WHERE workflow_uuid = $1 AND status IN ('SUCCESS', 'ERROR')`;

interface Held {
  kind: "workflow" | "run";
  id: string;
  /** Differs from one claim of it to the next. */
  mark: string | null;
}

/** Gives a sweep that sets going whatever it finds idle twice in a row. Once, it may be about to begin. */
export function strandedSweep(executorId: string, runner: Runner): () => Promise<void> {
  let suspects = new Set<string>();
  const keyOf = (held: Held): string => JSON.stringify(held);
  const isIdle = ({ kind, id }: Held): boolean =>
    kind === "run"
      ? !runner.isHere(id)
      : !DBOSExecutor.globalInstance?.systemDatabase.checkForRunningWorkflow(id);

  async function relaunch(id: string): Promise<void> {
    const run = await loadRun(id);
    if (!run) return;
    log().warn(aboutRun(run), "Launched a run that nothing was running");
    await query(FORGET_OUTCOME, [id]);
    runner.launch(run);
  }

  return async () => {
    const idle = (await query<Held>(HELD, [executorId])).filter(isIdle);
    const stranded = idle.filter((held) => suspects.has(keyOf(held)));
    suspects = new Set(idle.map(keyOf));
    for (const { kind, id } of stranded)
      await (kind === "run" ? relaunch(id) : requeueWorkflows([executorId], id));
  };
}
