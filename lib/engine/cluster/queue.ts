import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf, RequestError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { stopping } from "../handle";
import { stopped, type Endings } from "../records/endings";
import type { Origin } from "../records/store";
import type { Run } from "../run/run";
import type { Runner } from "../run/runner";
import { Peers } from "./peers";
import { claimQueued, countQueued, isStored, oldestQueued } from "./queue-store";
import { Slots } from "./slots";

const CLAIMS_AT_ONCE = 50;
const TIMEOUTS_AT_ONCE = 100;
/** A run that has been on the queue this long is anybody's, whichever peer it was meant for. */
const UNCLAIMED_MS = 1000;

/** A hand-over costs a run some milliseconds, so a small difference is left alone. */
function isClearlyFewer(theirs: number, ours: number): boolean {
  return ours >= 1.25 * theirs + 2;
}

/** Decides where a new root run goes, and takes queued runs as this process has room. */
export class Queue {
  readonly slots = new Slots(() => {
    this.peers.noteChange();
    this.take();
  });
  isClosed = false;
  private readonly peers: Peers;
  /** Runs are queued for want of room, and new ones must go behind them. */
  private hasBacklog = false;
  private backlogNotices = 0;
  /** Runs that peers have queued for this process. */
  private handed = 0;
  /** Slots kept for the claim that is under way. */
  private claiming = 0;
  /** No less than the queue's length, so that it is counted only when it may be full. */
  private length = Infinity;
  private counting: Promise<void> | undefined;
  private readonly entering = new Set<Promise<unknown>>();

  constructor(
    private readonly executorId: string,
    private readonly endings: Endings,
    private readonly runner: Pick<Runner, "start" | "launch"> & {
      isPure(run: Run): Promise<boolean>;
    },
  ) {
    this.peers = new Peers(executorId, () => ({
      running: this.slots.taken + this.claiming + this.handed,
      capacity: this.capacity,
    }));
  }

  get isIdle(): boolean {
    return this.slots.isIdle && this.claiming === 0;
  }

  /** Stores the run, here or on the queue. False if it was stored before. */
  async start(run: Run, origin: Origin): Promise<boolean> {
    // Computing one costs less than handing it over.
    const place = this.place(this.peers.exist && (await this.runner.isPure(run)));
    if (place === "here") {
      const release = this.slots.hold(run);
      return this.runner.start(run, origin).finally(release);
    }
    if (place) {
      this.peers.promise(place.id);
      return this.enter(run, origin, place.id);
    }
    // A schedule has one unfinished run at most, and no caller who could try again.
    if (run.trigger === "schedule") return this.enter(run, origin);
    if (this.mayBeFull) await this.count();
    const refusal = this.refusal();
    if (!refusal) return this.enter(run, origin);
    if (origin.requestHash && (await isStored(run.id))) return false;
    throw refusal;
  }

  /** Throws what `start` would refuse a run with now. */
  async checkRoom(): Promise<void> {
    if (this.place()) return;
    if (this.mayBeFull) await this.count();
    const refusal = this.refusal();
    if (refusal) throw refusal;
  }

  /** Takes a peer's report. */
  hear(payload: string): void {
    const news = this.peers.hear(payload);
    if (!news) return;
    this.handed += news.handed;
    this.length += news.queued;
    if (news.queued > 0) this.noteBacklog();
    else this.take();
  }

  /** Finds what notifications have missed, and ends runs that never got their turn. */
  async sweep(): Promise<void> {
    this.peers.sweep();
    for (;;) {
      const oldest = await oldestQueued(TIMEOUTS_AT_ONCE);
      const now = Date.now();
      if (oldest.some((row) => row.started_at.getTime() < now - UNCLAIMED_MS)) this.noteBacklog();
      const overdue = oldest.filter((row) => row.deadline_at.getTime() <= now);
      for (const { id, started_at, deadline_at } of overdue) {
        const minutes = (deadline_at.getTime() - started_at.getTime()) / MINUTE_MS;
        const message = `The run was queued for ${Number(minutes.toFixed(3))} minutes, and no process had room for it.`;
        await this.endings.stop(id, stopped("timed_out", "timed_out", message));
      }
      if (overdue.length < TIMEOUTS_AT_ONCE) return;
    }
  }

  /** From now on this process begins no root run, and its peers give it none. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    if (this.peers.exist) void this.peers.flush();
  }

  private get capacity(): number {
    return this.isClosed ? 0 : settings().maxRunning;
  }

  private get room(): number {
    return this.capacity - this.slots.taken - this.claiming;
  }

  private get mayBeFull(): boolean {
    return this.length >= settings().maxQueued;
  }

  /** Undefined if the run must wait for room. */
  private place(prefersHere = false): "here" | { id: string } | undefined {
    if (this.hasBacklog) return undefined;
    const peer = this.peers.idlest();
    if (this.room <= 0) return peer;
    return peer && !prefersHere && isClearlyFewer(peer.running, this.slots.taken) ? peer : "here";
  }

  private refusal(): RequestError | undefined {
    if (this.isClosed && !this.peers.exist) return stopping();
    if (!this.mayBeFull) return undefined;
    const message = `Switchboard is at capacity, and its queue of ${settings().maxQueued} runs is full (SWITCHBOARD_MAX_QUEUED). Try again shortly.`;
    return new RequestError(429, "queue_full", message);
  }

  private count(): Promise<void> {
    const count = async (): Promise<void> => {
      await Promise.allSettled(this.entering);
      this.length = await countQueued();
    };
    return (this.counting ??= count().finally(() => (this.counting = undefined)));
  }

  private async enter(run: Run, origin: Origin, peerId?: string): Promise<boolean> {
    this.length += 1;
    const storing = this.runner.start(run, { ...origin, queued: true });
    this.entering.add(storing);
    const isNew = await storing.finally(() => this.entering.delete(storing));
    this.peers.announce(peerId);
    if (!peerId) this.noteBacklog();
    return isNew;
  }

  private noteBacklog(): void {
    this.hasBacklog = true;
    this.backlogNotices += 1;
    this.take();
  }

  private take(): void {
    if (this.claiming > 0 || !(this.hasBacklog || this.handed > 0)) return;
    const most = Math.min(this.hasBacklog ? Infinity : this.handed, this.room, CLAIMS_AT_ONCE);
    // What was handed to a process that has filled up meanwhile is found by a sweep.
    this.handed = most > 0 ? Math.max(0, this.handed - most) : 0;
    if (most <= 0) return;
    this.claiming = most;
    this.claim(most).then(
      () => {
        this.claiming = 0;
        this.take();
      },
      (error: unknown) => {
        this.claiming = 0;
        log().warn(`Could not take runs from the queue: ${messageOf(error)}`);
      },
    );
  }

  private async claim(most: number): Promise<void> {
    const notices = this.backlogNotices;
    const runs = await claimQueued(this.executorId, most);
    if (runs.length < most && notices === this.backlogNotices) this.hasBacklog = false;
    for (const run of runs) this.runner.launch(run, true);
  }
}
