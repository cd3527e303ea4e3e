import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf } from "@/lib/core/errors";
import { pruneLocalCopies } from "@/lib/files/stored/local-copy";
import { database } from "@/lib/platform/db/client";
import { watchForPauses } from "@/lib/platform/egress/after-pause";
import { repeat } from "@/lib/platform/repeat";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { Bus } from "./bus";
import { drainRuns } from "./cluster/drain";
import { Presence } from "./cluster/presence";
import { Queue } from "./cluster/queue";
import { dropLostRuns, reconcileRuns } from "./cluster/reconcile";
import { recoverWorkflows, takeOver } from "./cluster/takeover";
import { Dbos } from "./dbos";
import { stopping, type Engine, type NewExecution } from "./handle";
import { Live } from "./live/live";
import { cancelled, timedOut } from "./records/end-run";
import { eraseProjectRuns, eraseTrees, pruneRuns } from "./records/erase";
import { RUN_COLUMNS, toRun, type Run, type RunRow } from "./records/run";
import { query } from "./records/store";
import { FollowUps, type FollowUp } from "./run/follow-up";
import { Runner, type Registry } from "./run/runner";
import { Endings } from "./waits/endings";
import { Waits } from "./waits/waits";

const HOUR_MS = 60 * MINUTE_MS;

export interface RunningEngine extends Engine {
  /** Takes no more work, and resolves when what is here has ended or has had its grace. */
  drain(graceMs: number, hurry: AbortSignal): Promise<void>;
  /** Lets callers who wait for a run have it as it is. */
  dismissCallers(): void;
  /** Leaves unfinished runs as they are, for the next process to take over. */
  stop(): Promise<void>;
}

/** With `takeOver` off, the process looks after its own runs alone, as suits a short-lived one. */
export async function launchEngine(
  registry: Registry,
  options: { takeOver: boolean },
): Promise<RunningEngine> {
  const { heartbeat, sweep, pause } = settings().intervals;
  // A new id at each boot: DBOS would otherwise recover runs that a living process holds.
  const processId = randomUUID();
  const bus = new Bus(processId);
  const presence = new Presence(database().url, processId, bus);
  await presence.beat();
  const dbos = await Dbos.launch(database(), processId, (followUp: FollowUp) =>
    followUps.run(followUp),
  );
  const followUps: FollowUps = new FollowUps(processId, dbos, registry.executors, async (runId) => {
    const signal = runner.held.get(runId)?.signal;
    if (signal && !signal.aborted) await once(signal, "abort");
  });
  const waits: Waits = new Waits(processId, bus, {
    resume: (id) => runner.resume(id),
    noteRecords: (id) => live.noteRecords(id),
  });
  const endings = new Endings(processId, bus, waits, (ids) => followUps.resume(ids));
  const live = new Live(bus, endings);
  const parts = { processId, dbos, followUps, waits, endings, live };
  const runner: Runner = new Runner({
    ...registry,
    ...parts,
    onRootsChange: () => queue?.noteChange(),
  });
  const queue: Queue | null = options.takeOver ? new Queue(processId, bus, runner) : null;
  const survivor = { ...parts, runner };
  const callers = new Set<() => void>();
  let isStopping = false;
  const announceLeaving = bus.topic<null>("left", () => {
    // If this fails, the next sweep does the same.
    if (queue && !isStopping) takeOver(survivor).catch(() => {});
  });

  // Awaited, as it must not cancel what the first takeover has just resumed.
  if (queue) await recoverWorkflows(survivor, []);
  const chores = [
    watchForPauses(pause, async () => {
      await Promise.all([dropLostRuns(processId, runner), followUps.dropLost()]).catch(
        (error: unknown) =>
          log().warn(`Could not check which runs are still this process's: ${messageOf(error)}`),
      );
    }),
    repeat("reach the database", heartbeat, () => presence.beat()),
    repeat("keep a queue in DBOS", heartbeat, () => dbos.keepQueue()),
    repeat("keep up with followed runs", heartbeat, async () => live.beat()),
    repeat("look for runs that ended elsewhere", sweep, () => endings.check()),
    repeat("look for waits that ended elsewhere", sweep, () => waits.sweep()),
    repeat("look for lost and stranded runs", sweep, () => reconcileRuns(processId, runner)),
  ];
  const sharedChores: typeof chores = [];
  if (queue) {
    sharedChores.push(
      repeat("report this process's load", heartbeat, async () => queue.peers.beat()),
      repeat("look at the queue", sweep, () => queue.sweep()),
      repeat("take over runs", sweep, async () => {
        await endOverdueRuns(endings);
        if (presence.isSteady) await takeOver(survivor);
      }),
      repeat("time out waits", sweep, () => waits.timeOutDue()),
      repeat("resume follow-ups", HOUR_MS, () => followUps.resume()),
      repeat("prune old runs", pruningPause(), () => pruneRuns(settings().retentionDays)),
      repeat("prune copies of files", HOUR_MS, () => pruneLocalCopies()),
    );
  }
  function takeNoMore(): void {
    isStopping = true;
    for (const stopChore of sharedChores) stopChore();
    queue?.close();
  }

  return {
    start: (execution) => (queue ?? runner).start(rootRun(execution), execution),
    checkRoom: async () => queue?.checkRoom(),
    checkReady: () => {
      if (isStopping) throw stopping();
    },
    settle: (id, settlement) => waits.settle(id, settlement),
    waitWhileRunning: (id, milliseconds, signal) =>
      new Promise((resolve) => {
        const done = (): void => {
          callers.delete(done);
          clearTimeout(timer);
          stopWatching();
          stopLooking();
          signal?.removeEventListener("abort", done);
          resolve();
        };
        callers.add(done);
        const timer = setTimeout(done, milliseconds);
        const stopWatching = runner.watch(id, done);
        const stopLooking = waits.whenParked(id, done, { lookNow: !runner.isGoing(id) });
        signal?.addEventListener("abort", done);
      }),
    follow: (id) => live.follow(id),
    cancel: (id, by) => endings.stop(id, cancelled(`Cancelled by ${by}.`)),
    eraseRuns: (rootIds, options) =>
      eraseTrees(rootIds, {
        ...options,
        cancel: (id) => endings.stop(id, cancelled("The run was deleted.")),
      }),
    eraseProjectRuns: (projectId) =>
      eraseProjectRuns(projectId, (id) => endings.stop(id, cancelled("Its project was deleted."))),
    drain: (graceMs, hurry) => {
      takeNoMore();
      return drainRuns(
        dbos,
        () => runner.held.size === 0 && queue?.isIdle !== false,
        graceMs,
        hurry,
      );
    },
    dismissCallers: () => callers.forEach((dismiss) => dismiss()),
    stop: async () => {
      takeNoMore();
      for (const stopChore of chores) stopChore();
      live.close();
      followUps.stop();
      runner.stop();
      await dbos.stop();
      await presence.leave();
      announceLeaving(null);
      await bus.close();
    },
  };
}

function rootRun(execution: NewExecution): Run {
  const { id, projectId, pin, links, trigger, user, input, attachments, rehearsal } = execution;
  const turn = rehearsal?.kind === "replay" ? rehearsal.turn : execution.turn;
  const startedAt = Date.now();
  return {
    id,
    projectId,
    workflowId: pin.workflow_id,
    snapshotId: pin.snapshot_id,
    rootId: id,
    trigger,
    user,
    subject: execution.subject,
    ancestors: [],
    lineage: [],
    attachments,
    conversationId: turn?.conversationId ?? null,
    isTest: pin.version === null || rehearsal?.kind === "test",
    budgets: [],
    vars: {},
    stubs: execution.stubs,
    rehearsal,
    triggerDetails: execution.triggerDetails,
    exemptFrom: execution.exemptFrom,
    keyId: execution.keyId,
    timezone: execution.timezone,
    links,
    input,
    startedAt,
    waitedMs: 0,
    epoch: 0,
    deadline: startedAt + settings().workflowTimeoutMinutes * MINUTE_MS,
  };
}

/** The process that runs an execution times it out itself. This is for when there is none. */
async function endOverdueRuns(endings: Endings): Promise<void> {
  const overdue = await query<RunRow & { status: string }>(
    `SELECT ${RUN_COLUMNS}, status FROM executions
     WHERE (executor_id IS NOT NULL OR status = 'queued') AND deadline_at < $1 ORDER BY depth LIMIT 1000`,
    [new Date()],
  );
  for (const row of overdue)
    await endings.stop(row.id, timedOut(toRun(row), row.status === "queued"));
}

/** An hour, unless runs are kept for so short a time that this would be much of it. */
function pruningPause(): number {
  const keptMs = (settings().retentionDays ?? Infinity) * 24 * HOUR_MS;
  return Math.max(settings().intervals.sweep, Math.min(HOUR_MS, keptMs / 10));
}
