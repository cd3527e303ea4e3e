import { startIndexer } from "@/lib/ai/knowledge/indexing/indexer";
import { AUTHOR_TYPE } from "@/lib/core/author-kind";
import type { NodeExecutor } from "@/lib/core/node-context";
import { launchEngine, type RunningEngine } from "@/lib/engine/engine";
import { setEngine } from "@/lib/engine/handle";
import { startChannels } from "@/lib/features/channels/start-channels";
import { startEvaluator } from "@/lib/features/evaluations/evaluator";
import { reportFailures } from "@/lib/features/failures/report-failures";
import { sendTaskNotices } from "@/lib/features/tasks/notices";
import { startTelemetry } from "@/lib/features/telemetry/telemetry";
import { variablesOfRun } from "@/lib/features/testing/secrets";
import { fireSchedules } from "@/lib/features/triggers/fire-schedules";
import { MailboxPoller } from "@/lib/features/triggers/poll-mailboxes";
import { executors } from "@/lib/nodes/executors";
import { repeat } from "@/lib/platform/repeat";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { HOLD_NOTICE, isHeld } from "@/lib/projects/hold";
import { loadSnapshot } from "@/lib/projects/snapshots";

export type Work = Pick<RunningEngine, "drain" | "dismissCallers" | "stop">;

const author: NodeExecutor = {
  run: async (_config, context) =>
    (await import("@/lib/features/author/run-author")).runAuthor(context),
};

/** Wires the node registry, the engine and the schedules together. The platform must be open. */
export async function startWork(options: { takeOver: boolean }): Promise<Work> {
  if (options.takeOver && (await isHeld())) log().warn(HOLD_NOTICE);
  const stopTelemetry = await startTelemetry({ isServer: options.takeOver });
  const engine = await launchEngine(
    {
      executors: { ...executors, [AUTHOR_TYPE]: author },
      loadSnapshot,
      loadVariables: variablesOfRun,
    },
    options,
  );
  setEngine(engine);
  // A short-lived process would leave a schedule's run half done.
  const stopSchedules = options.takeOver ? startTimedWork() : null;
  const stopIndexer = startIndexer({ sweeps: options.takeOver });
  const stopEvaluator = startEvaluator({ takesOver: options.takeOver });
  return {
    drain: (graceMs, hurry) => {
      void stopIndexer();
      stopEvaluator();
      stopSchedules?.();
      return engine.drain(graceMs, hurry);
    },
    dismissCallers: engine.dismissCallers,
    stop: () => {
      stopEvaluator();
      stopSchedules?.();
      return stopIndexer()
        .then(() => engine.stop())
        .finally(stopTelemetry);
    },
  };
}

/** What starts runs that no request asks for. Returns the way to stop it. */
function startTimedWork(): () => void {
  const { schedules, sweep } = settings().intervals;
  const mailboxes = new MailboxPoller();
  const stops = [
    repeat("fire schedules", schedules, fireSchedules),
    repeat("read mailboxes", schedules, mailboxes.startDue),
    mailboxes.stop,
    startChannels(),
    repeat("report failures", sweep, reportFailures),
    repeat("tell assignees of their tasks", sweep, sendTaskNotices),
  ];
  return () => stops.forEach((stop) => stop());
}
