import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { query } from "../records/store";

/** A NOTIFY holds up every other commit, so they are gathered and sent apart from the writes. */
const GATHER_MS = 25;
const IDS_PER_NOTIFICATION = 200;

/** Sends ids, joined by spaces, to every process that listens on a channel. Any may be lost. */
export class Broadcast {
  private unsent: string[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly channel: string) {}

  add(ids: string[]): void {
    if (ids.length === 0) return;
    this.unsent = this.unsent.concat(ids);
    this.timer ??= setTimeout(() => void this.send(), GATHER_MS);
  }

  private async send(): Promise<void> {
    this.timer = undefined;
    try {
      while (this.unsent.length > 0) {
        const payload = this.unsent.splice(0, IDS_PER_NOTIFICATION).join(" ");
        await query("SELECT pg_notify($1, $2)", [this.channel, payload], "notify");
      }
    } catch (error) {
      log().warn(`Could not notify other processes: ${messageOf(error)}`);
    }
  }
}
