import { randomUUID } from "node:crypto";
import { MINUTE_MS } from "@/lib/core/deadline";
import { pruneLocalCopies } from "@/lib/files/stored/local-copy";
import { database } from "@/lib/platform/db/client";
import { watchForPauses } from "@/lib/platform/egress/after-pause";
import { repeat } from "@/lib/platform/repeat";
import { settings } from "@/lib/platform/settings/settings";
import { allowEffects, drainRuns } from "./cluster/drain";
import { dropLostEffects } from "./cluster/ownership";
import { LOAD_CHANNEL } from "./cluster/peers";
import { DEPARTURES_CHANNEL, Presence } from "./cluster/presence";
import { Queue } from "./cluster/queue";
import { strandedSweep } from "./cluster/stranded";
import { takeOver } from "./cluster/takeover";
import { launchDurability, stopDurability, stopResumingWork } from "./durability";
import { stopping, type Engine, type NewExecution } from "./handle";
import { Live } from "./live/live";
import { LIVE_CHANNEL } from "./live/relay";
import { Endings, ENDINGS_CHANNEL, stopped } from "./records/endings";
import { eraseProjectRuns, eraseRunsFinishedBefore } from "./records/erase";
import { query } from "./records/store";
import { isPure } from "./run/compute";
import type { Run } from "./run/run";
import { Runner, timedOut, type Registry } from "./run/runner";
import { Waits, WAITS_CHANNEL } from "./waits/waits";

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
  const { url } = database();
  const { heartbeat, sweep, pause } = settings().intervals;
  // A new id at each boot: DBOS would otherwise recover runs that a living process holds.
  const executorId = randomUUID();
  const waits = new Waits(executorId, {
    launch: (run) => runner.launch(run),
    noteRecords: (id) => live.noteRecords(id),
  });
  const endings = new Endings(waits);
  const live: Live = new Live(executorId, endings);
  const queue: Queue = new Queue(executorId, endings, {
    start: (run, origin) => runner.start(run, origin),
    launch: (run, isNew) => runner.launch(run, isNew),
    isPure: async (run) => {
      const { graph } = await registry.loadSnapshot(run.snapshotId);
      return !graph || isPure(graph);
    },
  });
  const runner: Runner = new Runner(registry, executorId, endings, live, queue.slots);
  const callers = new Set<() => void>();
  let takesWork = false;
  const presence = new Presence(url, executorId, {
    [ENDINGS_CHANNEL]: (ids) => void endings.check(ids.split(" ")).catch(() => {}),
    [WAITS_CHANNEL]: (ids) => waits.hear(ids.split(" ")),
    [LIVE_CHANNEL]: (payload) => live.receive(payload),
    [LOAD_CHANNEL]: (payload) => takesWork && queue.hear(payload),
    // If this fails, the next sweep does the same.
    [DEPARTURES_CHANNEL]: () => {
      if (takesWork && !queue.isClosed) takeOver(executorId, runner, endings).catch(() => {});
    },
  });
  await presence.beat();
  allowEffects();
  await launchDurability(url, executorId);
  takesWork = options.takeOver;
  if (!takesWork) stopResumingWork();

  const chores = [
    watchForPauses(pause, dropLostEffects),
    repeat("reach the database", heartbeat, () => presence.beat()),
    repeat("look for runs that ended elsewhere", sweep, () => endings.check()),
    repeat("look for waits that ended elsewhere", sweep, () => waits.sweep()),
    repeat("keep up with followed runs", heartbeat, async () => live.sweep()),
  ];
  const sharedChores: typeof chores = [];
  if (takesWork) {
    sharedChores.push(
      repeat("look at the queue", sweep, () => queue.sweep()),
      repeat("take over runs", sweep, async () => {
        await endOverdueRuns(endings);
        await takeOver(executorId, runner, endings);
      }),
      repeat("look for stranded runs", 2.5 * sweep, strandedSweep(executorId, runner)),
      repeat("time out waits", sweep, () => waits.timeOutDue()),
      repeat("prune old runs", pruningPause(), pruneOldRuns),
      repeat("prune copies of files", HOUR_MS, () => pruneLocalCopies()),
    );
  }
  function takeNoMore(): void {
    for (const stopChore of sharedChores) stopChore();
    queue.close();
    stopResumingWork();
  }

  return {
    start: (execution) => (takesWork ? queue : runner).start(rootRun(execution), execution),
    checkRoom: () => queue.checkRoom(),
    checkReady: () => {
      if (queue.isClosed) throw stopping();
    },
    settle: (id, settlement) => waits.settle(id, settlement),
    waitWhileRunning: (id, milliseconds, signal) =>
      waitWhileRunning(runner, callers, id, milliseconds, signal),
    follow: (id) => live.follow(id),
    cancel: (id, by) => endings.stop(id, stopped("cancelled", "cancelled", `Cancelled by ${by}.`)),
    eraseProjectRuns: (projectId) => eraseProjectRuns(projectId, endings),
    drain: (graceMs, hurry) => {
      takeNoMore();
      return drainRuns(() => queue.isIdle, graceMs, hurry);
    },
    dismissCallers: () => callers.forEach((dismiss) => dismiss()),
    stop: async () => {
      takeNoMore();
      for (const stopChore of chores) stopChore();
      live.close();
      await stopDurability();
      await presence.leave();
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
    keyId: execution.keyId,
    links,
    input,
    startedAt,
    waitedMs: 0,
    wakes: 0,
    deadline: startedAt + settings().workflowTimeoutMinutes * MINUTE_MS,
  };
}

function waitWhileRunning(
  runner: Runner,
  callers: Set<() => void>,
  id: string,
  milliseconds: number,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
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
    const stopLooking = runner.waits.whenWaiting(id, done, { lookNow: !runner.isHere(id) });
    signal?.addEventListener("abort", done);
  });
}

/** The process that runs an execution times it out itself. This is for when there is none. */
async function endOverdueRuns(endings: Endings): Promise<void> {
  const overdue = await query<{
    id: string;
    started_at: Date;
    deadline_at: Date;
    waited_ms: number;
  }>(
    `SELECT id, started_at, deadline_at, waited_ms FROM executions
     WHERE executor_id IS NOT NULL AND deadline_at < $1 ORDER BY depth`,
    [new Date()],
  );
  for (const { id, started_at, deadline_at, waited_ms: waitedMs } of overdue) {
    await endings.stop(
      id,
      timedOut({ startedAt: started_at.getTime(), deadline: deadline_at.getTime(), waitedMs }),
    );
  }
}

/** An hour, unless runs are kept for so short a time that this would be much of it. */
function pruningPause(): number {
  const keptMs = (settings().retentionDays ?? Infinity) * 24 * HOUR_MS;
  return Math.max(settings().intervals.sweep, Math.min(HOUR_MS, keptMs / 10));
}

async function pruneOldRuns(): Promise<void> {
  const days = settings().retentionDays;
  if (days !== null) await eraseRunsFinishedBefore(new Date(Date.now() - days * 24 * HOUR_MS));
}
