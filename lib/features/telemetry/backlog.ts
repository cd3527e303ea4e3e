import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";

export const MOST_WAITING = 10_000;
const BATCH_SIZE = 200;
const GATHER_MS = 250;
const QUIET_MS = 60_000;

/** Work that no run waits for: done a batch at a time, and dropped if it fails or piles up. */
export class Backlog<Item> {
  private readonly waiting: Item[] = [];
  private timer: NodeJS.Timeout | undefined;
  private working: Promise<void> | undefined;
  private dropped = 0;
  private quietUntil = 0;

  constructor(
    /** Continues "Could not …". */
    private readonly what: string,
    private readonly handle: (batch: Item[]) => Promise<void>,
  ) {}

  add(item: Item): void {
    if (this.waiting.length >= MOST_WAITING) return this.drop(1, "too many runs are waiting.");
    this.waiting.push(item);
    if (!this.working) this.timer ??= setTimeout(() => void this.flush(), GATHER_MS).unref();
  }

  /** Settles when nothing is waiting, and never rejects. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.waiting.length > 0) this.working ??= this.work();
    return this.working ?? Promise.resolve();
  }

  /** Gives up on what is waiting. */
  abandon(): void {
    const { length } = this.waiting.splice(0);
    if (length > 0) this.drop(length, "the process is stopping.");
  }

  private async work(): Promise<void> {
    while (this.waiting.length > 0) {
      const batch = this.waiting.splice(0, BATCH_SIZE);
      await this.handle(batch).catch((error: unknown) => this.drop(batch.length, messageOf(error)));
      // Under a steady load, each batch would otherwise hold only a few.
      if (this.waiting.length > 0 && this.waiting.length < BATCH_SIZE) await sleep(GATHER_MS);
    }
    this.working = undefined;
  }

  private drop(count: number, reason: string): void {
    this.dropped += count;
    if (Date.now() < this.quietUntil) return;
    this.quietUntil = Date.now() + QUIET_MS;
    log().warn({ dropped_runs: this.dropped }, `Could not ${this.what}: ${reason}`);
  }
}
