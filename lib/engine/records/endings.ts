import type { Ending } from "@/lib/core/node-context";
import { Broadcast } from "../live/broadcast";
import type { Waits } from "../waits/waits";
import { lockChain } from "../waits/wake";
import { endingStatement, endTree } from "./end-run";
import { runEvents } from "./run-events";
import { loadEndings } from "./store";
import { inTransaction } from "./transaction";

export const ENDINGS_CHANNEL = "switchboard_endings";

type Watcher = (ending: Ending) => void;

export function stopped(
  status: "cancelled" | "timed_out" | "failed",
  code: string,
  message: string,
): Ending {
  return { status, output: null, error: { code, message, node_id: null } };
}

/**
 * Tells whoever cares that a run has ended, in whichever process that happened. Notifications only
 * make it quick: the sweeper's `check` finds what they miss.
 */
export class Endings {
  private readonly watchers = new Map<string, Set<Watcher>>();
  private readonly broadcast = new Broadcast(ENDINGS_CHANNEL);

  constructor(readonly waits: Waits) {}

  /** Returns the way to stop watching. The run must be stored already. */
  watch(id: string, watcher: Watcher): () => void {
    const watchers = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0 && this.watchers.get(id) === watchers) this.watchers.delete(id);
    };
  }

  /** Ends a run from outside, with all below it, and wakes those above that wait for it. */
  async stop(id: string, ending: Ending): Promise<void> {
    const { ended, woken } = await inTransaction(async (client) => {
      const above = (await lockChain(client, id, null)).slice(0, -1);
      const ended = await endTree(client, endingStatement(id, ending), ending);
      return { ended, woken: await this.waits.wake(client, ended.length > 0 ? above : []) };
    });
    await this.announce(ended, ending);
    await this.waits.resume(woken);
  }

  /** For runs that this process has just ended: the first with `ending`, the rest with it. */
  async announce(ids: string[], ending: Ending): Promise<void> {
    const [first, ...below] = ids;
    if (first === undefined) return;
    runEvents.emit("ended", ids, ending.status);
    this.deliver(first, ending);
    this.broadcast.add(ids);
    await this.check(below);
  }

  /** Looks up those of the runs that somebody here is watching. */
  async check(ids: string[] = [...this.watchers.keys()]): Promise<void> {
    const watched = ids.filter((id) => this.watchers.has(id));
    if (watched.length === 0) return;
    for (const [id, ending] of await loadEndings(watched)) this.deliver(id, ending);
  }

  private deliver(id: string, ending: Ending): void {
    const watchers = this.watchers.get(id) ?? [];
    this.watchers.delete(id);
    for (const watcher of watchers) watcher(ending);
  }
}
