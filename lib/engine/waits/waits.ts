import { EventEmitter } from "node:events";
import { messageOf } from "@/lib/core/errors";
import type { Settlement } from "@/lib/core/wait";
import { log } from "@/lib/platform/settings/log";
import type { Bus } from "../bus";
import { query } from "../records/store";
import { closeWait } from "./wake";

const TIMEOUTS_AT_ONCE = 100;

/** Of the runs that are watched, those that have anything to do with a wait. */
const INVOLVED = `
  SELECT id FROM executions e WHERE id = ANY($1) AND (
    status = 'waiting' OR EXISTS (SELECT FROM waits WHERE execution_id = e.id)
    OR EXISTS (SELECT FROM executions child WHERE child.parent_id = e.id AND child.status = 'waiting'))`;

export interface WaitsHost {
  /** Launches the run if it is this process's. */
  resume(runId: string): Promise<void>;
  noteRecords(runId: string): void;
}

/**
 * Ends waits, and tells whoever holds a run in any process to look at its rows again. Notifications
 * only make that quick: `sweep` finds what they miss. A parked run has no watcher.
 */
export class Waits {
  /** Its events are the ids of runs. */
  private readonly watchers = new EventEmitter().setMaxListeners(0);
  private readonly tellOthers: (runId: string) => void;

  constructor(
    private readonly processId: string,
    bus: Bus,
    private readonly host: WaitsHost,
  ) {
    this.tellOthers = bus.topic("waits", (runId: string) => this.watchers.emit(runId));
  }

  /** Returns the way to stop watching. */
  watch(runId: string, watcher: () => void): () => void {
    this.watchers.on(runId, watcher);
    return () => this.watchers.off(runId, watcher);
  }

  /** Calls back when the run is seen to be parked. Returns the way to stop watching. */
  whenParked(runId: string, callback: () => void, { lookNow = false } = {}): () => void {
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
  notify(runIds: string[]): void {
    for (const id of runIds) {
      this.watchers.emit(id);
      this.tellOthers(id);
      this.host.noteRecords(id);
    }
  }

  async sweep(): Promise<void> {
    const watched = this.watchers.eventNames();
    if (watched.length === 0) return;
    for (const { id } of await query<{ id: string }>(INVOLVED, [watched])) this.watchers.emit(id);
  }

  /** False if the wait had ended before, or its time is up. */
  async settle(waitId: string, settlement: Settlement): Promise<boolean> {
    const { isAsAsked, runIds } = await closeWait(waitId, settlement, this.processId);
    await this.resume(runIds);
    return isAsAsked;
  }

  /** For a chain of runs, once the transaction that woke it has committed. */
  async resume(runIds: string[]): Promise<void> {
    this.notify(runIds);
    for (const id of runIds) await this.host.resume(id);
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
