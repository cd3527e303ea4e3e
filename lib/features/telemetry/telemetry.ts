import { setTimeout as sleep } from "node:timers/promises";
import { runEvents } from "@/lib/engine/records/run-events";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { Backlog } from "./backlog";
import { readRuns, type Finished, type RunRecord } from "./records";

const FLUSH_MS = 3000;

/**
 * Logs the runs that this process ends, and sends their traces if an endpoint is set. Gives the way to stop.
 * A command reports a failed run in its own words, so only a server warns of one.
 */
export async function startTelemetry(options: { isServer: boolean }): Promise<() => Promise<void>> {
  const levelOf = (status: string): "warn" | "info" =>
    options.isServer && (status === "failed" || status === "timed_out") ? "warn" : "info";
  const lines = new Backlog<string>("log the end of runs", async (ids) => {
    for (const run of await readRuns(ids)) log()[levelOf(run.status)](fieldsOf(run), "A run ended");
  });
  const traces = await traceBacklog();

  function ended(ids: string[], status: string): void {
    for (const [index, executionId] of ids.entries()) {
      if (log().isLevelEnabled(levelOf(index === 0 ? status : "cancelled"))) lines.add(executionId);
      traces?.add({ executionId });
    }
  }
  const followedUp = (executionId: string, stepId: string): void =>
    traces?.add({ executionId, stepId });
  runEvents.on("ended", ended).on("followedUp", followedUp);

  return async () => {
    runEvents.off("ended", ended).off("followedUp", followedUp);
    const flushed = Promise.all([lines.flush(), traces?.flush()]);
    await Promise.race([flushed, sleep(FLUSH_MS, null, { ref: false })]);
    lines.abandon();
    traces?.abandon();
  };
}

async function traceBacklog(): Promise<Backlog<Finished> | null> {
  const { traces } = settings();
  if (!traces) return null;
  const { openTraces } = await import("./traces");
  return new Backlog("send traces", await openTraces(traces));
}

function fieldsOf(run: RunRecord): object {
  const { execution_id, root_id, project_id, workflow_id, trigger, status } = run;
  return {
    ...{ execution_id, root_id, project_id, workflow_id, trigger, status },
    duration_ms: run.finished_at.getTime() - run.started_at.getTime(),
    error_code: run.error_code ?? undefined,
  };
}
