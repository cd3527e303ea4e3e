import { settings } from "@/lib/platform/settings/settings";
import type { Bus } from "../bus";

export interface Load {
  running: number;
  /** 0 for a process that takes no runs. */
  capacity: number;
}

export interface Peer extends Load {
  id: string;
  heardAt: number;
}

/** Knows roughly how busy the other processes are, from reports that any of them may miss. */
export class Peers {
  private readonly known = new Map<string, Peer>();
  readonly report: () => void;

  constructor(bus: Bus, ownLoad: () => Load) {
    const send = bus.topic("load", (load: Load, id) => {
      // A newcomer need not wait for the next heartbeat to learn of this process.
      if (load.capacity > 0 && !this.known.has(id)) this.report();
      if (load.capacity === 0) this.known.delete(id);
      else this.known.set(id, { ...load, id, heardAt: Date.now() });
    });
    this.report = () => send(ownLoad());
  }

  get exist(): boolean {
    return this.known.size > 0;
  }

  /** Of those with room, the one that runs the fewest. */
  idlest(): Peer | undefined {
    const withRoom = [...this.known.values()].filter((peer) => peer.running < peer.capacity);
    return withRoom.sort((a, b) => a.running - b.running)[0];
  }

  /** For each heartbeat. A peer that has missed two reports is given nothing more. */
  beat(): void {
    const silentSince = Date.now() - 2.5 * settings().intervals.heartbeat;
    for (const { id, heardAt } of this.known.values())
      if (heardAt < silentSince) this.known.delete(id);
    this.report();
  }
}
