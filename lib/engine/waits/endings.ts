import { EventEmitter } from "node:events";
import type { Ending } from "@/lib/core/node-context";
import { inTransaction } from "@/lib/platform/db/transaction";
import type { Bus } from "../bus";
import { endDetached, endingStatement, endTree } from "../records/end-run";
import { runEvents } from "../records/run-events";
import { loadEndings } from "../records/store";
import type { Waits } from "./waits";
import { lockChain, wake } from "./wake";

/**
 * Tells whoever cares that a run has ended, in whichever process that happened. Notifications only
 * make it quick: the sweep's `check` finds what they miss.
 */
export class Endings {
  /** Its events are the ids of runs. */
  private readonly watchers = new EventEmitter().setMaxListeners(0);
  private readonly unchecked: string[] = [];
  private readonly tellOthers: (runId: string) => void;

  constructor(
    private readonly processId: string,
    bus: Bus,
    private readonly waits: Waits,
    private readonly afterStop: (runIds: string[]) => Promise<void>,
  ) {
    this.tellOthers = bus.topic("ended", (id: string) => this.checkSoon(id));
  }

  /** Returns the way to stop watching. The run must be stored already. */
  watch(id: string, watcher: (ending: Ending) => void): () => void {
    this.watchers.once(id, watcher);
    return () => this.watchers.off(id, watcher);
  }

  /** Ends a run from outside, with all below it, and wakes those above that wait for it. Only a cancel reaches detached runs. */
  async stop(id: string, ending: Ending): Promise<void> {
    const { above, ended } = await inTransaction(async (client) => {
      const above = (await lockChain(client, id, null)).slice(0, -1);
      const ended = await endTree(client, endingStatement(id, ending), ending);
      if (ended.length > 0) await wake(client, above, this.processId);
      const detached = ending.status === "cancelled" ? await endDetached(client, id, ending) : [];
      return { above, ended: [...ended, ...detached] };
    });
    await this.announce(ended, ending);
    await this.waits.resume(above.map((link) => link.id));
    await this.afterStop([id, ...ended]);
  }

  /** For runs that this process has just ended: the first with `ending`, the rest with it. */
  async announce(ids: string[], ending: Ending): Promise<void> {
    const [first, ...below] = ids;
    if (first === undefined) return;
    runEvents.emit("ended", ids, ending.status);
    this.watchers.emit(first, ending);
    for (const id of ids) this.tellOthers(id);
    await this.check(below);
  }

  /** One look-up for all that are named in one turn of the event loop. If it fails, the next sweep does the same. */
  checkSoon(id: string): void {
    if (this.unchecked.push(id) > 1) return;
    setImmediate(() => void this.check(this.unchecked.splice(0)).catch(() => {}));
  }

  /** Looks up those of the runs that somebody here is watching. */
  async check(ids = this.watchers.eventNames() as string[]): Promise<void> {
    const watched = ids.filter((id) => this.watchers.listenerCount(id) > 0);
    if (watched.length === 0) return;
    for (const [id, ending] of await loadEndings(watched)) this.watchers.emit(id, ending);
  }
}
