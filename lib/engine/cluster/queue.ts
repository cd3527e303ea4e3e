import { messageOf, RequestError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import type { Bus } from "../bus";
import { stopping } from "../handle";
import type { Run } from "../records/run";
import type { Origin } from "../records/store";
import type { Runner } from "../run/runner";
import { Peers, type Peer } from "./peers";
import { claimQueued, countQueued, hasQueuedSince, isStored } from "./queue-store";

const CLAIMS_AT_ONCE = 50;
/** A run that has been on the queue this long is anybody's, whichever peer it was meant for. */
const UNCLAIMED_MS = 1000;

/** A hand-over costs a run some milliseconds, so a small difference is left alone. */
function isClearlyFewer(theirs: number, ours: number): boolean {
  return ours >= 1.25 * theirs + 2;
}

/** Decides where a new root run goes, and takes queued runs as this process has room. */
export class Queue {
  readonly peers: Peers;
  private isClosed = false;
  /** Tells the others of a run that is now on the queue, for the process named or else for any. */
  private readonly announce: (processId: string | null) => void;
  /** Runs are queued for want of room, and new ones must go behind them. */
  private hasBacklog = false;
  private backlogNotices = 0;
  /** Runs that peers have queued for this process. */
  private handed = 0;
  /** Slots kept for runs that are being stored, and for the claim that is under way. */
  private starting = 0;
  private claiming = 0;
  /** No less than the queue's length, so that it is counted only when it may be full. */
  private length = Infinity;
  private counting: Promise<void> | undefined;
  private readonly entering = new Set<Promise<unknown>>();

  constructor(
    private readonly processId: string,
    bus: Bus,
    private readonly runner: Runner,
  ) {
    this.peers = new Peers(bus, () => ({
      running: this.taken + this.claiming + this.handed,
      capacity: this.capacity,
    }));
    this.announce = bus.topic("queued", (forProcess: string | null) => {
      if (forProcess === null) this.length += 1;
      if (forProcess === processId) this.handed += 1;
      // After the other messages of its notification, so that they share a claim.
      queueMicrotask(() => (forProcess === null ? this.noteBacklog() : this.take()));
    });
  }

  get isIdle(): boolean {
    return this.starting + this.claiming === 0;
  }

  /** Stores the run, here or on the queue. False if it was stored before. */
  async start(run: Run, origin: Origin): Promise<boolean> {
    // Computing one costs less than handing it over.
    const place = this.place(this.peers.exist && (await this.runner.isPure(run)));
    if (place === "here") {
      this.starting += 1;
      return this.runner.start(run, origin).finally(() => {
        this.starting -= 1;
        this.noteChange();
      });
    }
    if (place) {
      // Counted at once, so that a burst is not all given to one.
      place.running += 1;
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

  /** For a change in the number of runs here. A process with no peer reports nothing, and so makes no query. */
  noteChange(): void {
    if (this.peers.exist) this.peers.report();
    this.take();
  }

  /** Finds what notifications have missed. */
  async sweep(): Promise<void> {
    if (await hasQueuedSince(new Date(Date.now() - UNCLAIMED_MS))) this.noteBacklog();
  }

  /** From now on this process begins no root run, and its peers give it none. */
  close(): void {
    this.isClosed = true;
    this.noteChange();
  }

  private get capacity(): number {
    return this.isClosed ? 0 : settings().maxRunning;
  }

  private get taken(): number {
    return this.runner.roots + this.starting;
  }

  private get room(): number {
    return this.capacity - this.taken - this.claiming;
  }

  private get mayBeFull(): boolean {
    return this.length >= settings().maxQueued;
  }

  /** Undefined if the run must wait for room. */
  private place(prefersHere = false): "here" | Peer | undefined {
    if (this.hasBacklog) return undefined;
    const peer = this.peers.idlest();
    if (this.room <= 0) return peer;
    return peer && !prefersHere && isClearlyFewer(peer.running, this.taken) ? peer : "here";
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
    this.announce(peerId ?? null);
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
    void this.claim(most);
  }

  private async claim(most: number): Promise<void> {
    const notices = this.backlogNotices;
    this.claiming = most;
    try {
      const runs = await claimQueued(this.processId, most);
      if (runs.length < most && notices === this.backlogNotices) this.hasBacklog = false;
      for (const run of runs) this.runner.launch(run, true);
    } catch (error) {
      return log().warn(`Could not take runs from the queue: ${messageOf(error)}`);
    } finally {
      this.claiming = 0;
    }
    this.take();
  }
}
