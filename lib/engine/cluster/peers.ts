import { messageOf } from "@/lib/core/errors";
import { database } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";

export const LOAD_CHANNEL = "switchboard_load";

const GATHER_MS = 20;
/** A peer that has missed two reports is given nothing more. */
const SILENCE_MS = 5000;

export interface Load {
  running: number;
  /** 0 for a process that takes no runs. */
  capacity: number;
}

/** What a process has put on the queue since its last report. */
export interface News {
  /** How many of them were for the process that hears this. */
  handed: number;
  /** How many found no process with room. */
  queued: number;
}

interface Report extends Load {
  from: string;
  /** By the process that they are for. */
  handed: Record<string, number>;
  queued: number;
}

/**
 * Knows roughly how busy the other processes are, from reports that any of them may miss. A process
 * with no peer reports only when it is told to, and so at no cost to a run.
 */
export class Peers {
  private readonly known = new Map<string, Load & { heardAt: number }>();
  private unsent: Pick<Report, "handed" | "queued"> = { handed: {}, queued: 0 };
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly executorId: string,
    private readonly ownLoad: () => Load,
  ) {}

  get exist(): boolean {
    return this.known.size > 0;
  }

  /** Of those with room, the one that runs the fewest. */
  idlest(): (Load & { id: string }) | undefined {
    let found: (Load & { id: string }) | undefined;
    for (const [id, { running, capacity }] of this.known)
      if (running < capacity && running < (found?.running ?? Infinity))
        found = { id, running, capacity };
    return found;
  }

  /** Counts a run as a peer's at once, so that a burst is not all given to one. */
  promise(id: string): void {
    const peer = this.known.get(id);
    if (peer) peer.running += 1;
  }

  /** For a run that is now on the queue, for that peer or else for any. */
  announce(id: string | undefined): void {
    if (id) this.unsent.handed[id] = (this.unsent.handed[id] ?? 0) + 1;
    else this.unsent.queued += 1;
    this.noteChange();
  }

  noteChange(): void {
    if (this.exist) this.report();
  }

  sweep(): void {
    for (const [id, { heardAt }] of this.known)
      if (heardAt < Date.now() - SILENCE_MS) this.known.delete(id);
    this.report();
  }

  /** Takes a notification. Null if it is this process's own. */
  hear(payload: string): News | null {
    const { from, running, capacity, handed, queued } = JSON.parse(payload) as Report;
    if (from === this.executorId) return null;
    // A newcomer need not wait for the next sweep to learn of this process.
    if (capacity > 0 && !this.known.has(from)) this.report();
    const promised = this.unsent.handed[from] ?? 0;
    if (capacity === 0) this.known.delete(from);
    else this.known.set(from, { running: running + promised, capacity, heardAt: Date.now() });
    return { handed: handed[this.executorId] ?? 0, queued };
  }

  /** Reports now, without waiting for more to gather. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const report: Report = { from: this.executorId, ...this.ownLoad(), ...this.unsent };
    this.unsent = { handed: {}, queued: 0 };
    try {
      // Tried once: after an outage it would be out of date.
      await database().pool.query("SELECT pg_notify($1, $2)", [
        LOAD_CHANNEL,
        JSON.stringify(report),
      ]);
    } catch (error) {
      log().debug(`Could not report this process's load: ${messageOf(error)}`);
    }
  }

  private report(): void {
    this.timer ??= setTimeout(() => void this.flush(), GATHER_MS).unref();
  }
}
