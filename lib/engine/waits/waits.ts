import type { PoolClient } from "pg";
import { messageOf } from "@/lib/core/errors";
import type { Settlement } from "@/lib/core/wait";
import { log } from "@/lib/platform/settings/log";
import { Broadcast } from "../live/broadcast";
import { loadRun, query } from "../records/store";
import type { Run } from "../run/run";
import { closeWait, wake, type Link, type Woken } from "./wake";

export const WAITS_CHANNEL = "switchboard_waits";

const TIMEOUTS_AT_ONCE = 100;

/** Of the runs in memory, those that have anything to do with a wait. */
const INVOLVED = `
  SELECT id FROM executions e WHERE id = ANY($1) AND (
    status = 'waiting' OR wakes > 0
    OR EXISTS (SELECT FROM waits WHERE execution_id = e.id)
    OR EXISTS (SELECT FROM executions child WHERE child.parent_id = e.id AND child.status = 'waiting'))`;

export interface WaitsHost {
  launch(run: Run): void;
  noteRecords(runId: string): void;
}

/**
 * Ends waits, and tells whoever holds a run in any process to look at its rows again. Notifications
 * only make that quick: `sweep` finds what they miss. A run that was let go has no watcher.
 */
export class Waits {
  private readonly watchers = new Map<string, Set<() => void>>();
  private readonly broadcast = new Broadcast(WAITS_CHANNEL);

  constructor(
    private readonly executorId: string,
    private readonly host: WaitsHost,
  ) {}

  /** Returns the way to stop watching. */
  watch(runId: string, watcher: () => void): () => void {
    const watchers = this.watchers.get(runId) ?? new Set();
    this.watchers.set(runId, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0 && this.watchers.get(runId) === watchers) this.watchers.delete(runId);
    };
  }

  /** Calls back when the run is seen to have been let go. Returns the way to stop watching. */
  whenWaiting(runId: string, callback: () => void, { lookNow = false } = {}): () => void {
    const look = (): void =>
      void query("SELECT FROM executions WHERE id = $1 AND status = 'waiting'", [runId]).then(
        (rows) => rows.length > 0 && callback(),
        (error: unknown) =>
          log().warn({ execution_id: runId }, `Could not read a run's status: ${messageOf(error)}`),
      );
    if (lookNow) look();
    return this.watch(runId, look);
  }

  /** For runs in which this process has just changed what waits. */
  stir(runIds: string[]): void {
    this.hear(runIds);
    this.broadcast.add(runIds);
    for (const id of runIds) this.host.noteRecords(id);
  }

  hear(runIds: string[]): void {
    for (const id of runIds) for (const watcher of this.watchers.get(id) ?? []) watcher();
  }

  async sweep(): Promise<void> {
    if (this.watchers.size === 0) return;
    const involved = await query<{ id: string }>(INVOLVED, [[...this.watchers.keys()]]);
    this.hear(involved.map((row) => row.id));
  }

  /** False if the wait had ended before, or its time is up. */
  async settle(waitId: string, settlement: Settlement): Promise<boolean> {
    const { isAsAsked, ...woken } = await closeWait(waitId, settlement, this.executorId);
    await this.resume(woken);
    return isAsAsked;
  }

  /** Once its transaction has committed, what this gives must go to `resume`. */
  wake(client: PoolClient, chain: Link[]): Promise<Woken> {
    return wake(client, chain, this.executorId);
  }

  async resume({ stirred, claimed }: Woken): Promise<void> {
    this.stir(stirred);
    for (const id of claimed) {
      const run = await loadRun(id);
      if (run) this.host.launch(run);
    }
  }

  /** One indexed query, however many wait. */
  async timeOutDue(): Promise<void> {
    for (;;) {
      const due = await query<{ id: string }>(
        `SELECT id FROM waits WHERE status = 'open' AND due_at <= $1 ORDER BY due_at LIMIT ${TIMEOUTS_AT_ONCE}`,
        [new Date()],
      );
      for (const { id } of due) await this.settle(id, { status: "timed_out", answer: null });
      if (due.length < TIMEOUTS_AT_ONCE) return;
    }
  }
}
