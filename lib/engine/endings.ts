import { messageOf } from "@/lib/contract/errors";
import type { Ending } from "@/lib/contract/node-context";
import { log } from "@/lib/settings/log";
import { endingStatement, endTree } from "./end-run";
import { loadEndings, query } from "./store";

export const ENDINGS_CHANNEL = "switchboard_endings";

/** A NOTIFY holds up every other commit, so they are gathered and sent apart from the writes. */
const GATHER_MS = 25;
const IDS_PER_NOTIFICATION = 200;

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
  private unsent: string[] = [];
  private timer: NodeJS.Timeout | undefined;

  /** Returns the way to stop watching. The run must be stored already. */
  watch(id: string, watcher: Watcher): () => void {
    const watchers = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0 && this.watchers.get(id) === watchers) this.watchers.delete(id);
    };
  }

  /** Ends a run from outside, with all below it. */
  async stop(id: string, ending: Ending): Promise<void> {
    await this.announce(await endTree(endingStatement(id, ending), ending), ending);
  }

  /** For runs that this process has just ended: the first with `ending`, the rest with it. */
  async announce(ids: string[], ending: Ending): Promise<void> {
    const [first, ...below] = ids;
    if (first === undefined) return;
    this.deliver(first, ending);
    this.unsent = this.unsent.concat(ids);
    this.timer ??= setTimeout(() => void this.send(), GATHER_MS);
    await this.check(below);
  }

  /** Looks up those of the runs that somebody here is watching. */
  async check(ids: string[] = [...this.watchers.keys()]): Promise<void> {
    const watched = ids.filter((id) => this.watchers.has(id));
    if (watched.length === 0) return;
    for (const [id, ending] of await loadEndings(watched)) this.deliver(id, ending);
  }

  /** Sends what has been gathered. */
  async send(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      while (this.unsent.length > 0) {
        const payload = this.unsent.splice(0, IDS_PER_NOTIFICATION).join(" ");
        await query("SELECT pg_notify($1, $2)", [ENDINGS_CHANNEL, payload], "notify-endings");
      }
    } catch (error) {
      log().warn(`Could not notify other processes: ${messageOf(error)}`);
    }
  }

  private deliver(id: string, ending: Ending): void {
    const watchers = this.watchers.get(id) ?? [];
    this.watchers.delete(id);
    for (const watcher of watchers) watcher(ending);
  }
}
