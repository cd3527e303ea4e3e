import { CodeThread, type CodeResult } from "./code-thread";
import type { CodeJob } from "./messages";

export interface PoolSizes {
  /** Jobs that run at once while all are quick. */
  lanes: number;
  threads: number;
  threadsAnOwner: number;
}

/** A job that has run this long keeps its thread, and leaves its lane to the next. */
const SLOW_MS = 50;
const IDLE_MS = 60_000;

/**
 * Quick jobs share a few warm threads, and each slow one makes room for one more thread, so that
 * nothing waits behind an endless loop. The owner with the fewest jobs under way goes first.
 */
export class CodePool {
  private readonly idle = new Map<CodeThread, NodeJS.Timeout>();
  private readonly waiting = new Map<string, Set<() => void>>();
  private readonly running = new Map<string, number>();
  private lanesTaken = 0;
  private threadsTaken = 0;

  constructor(private readonly sizes: PoolSizes) {}

  async run(job: CodeJob, signal: AbortSignal): Promise<CodeResult> {
    const { owner } = job;
    await this.turn(owner, signal);
    let timer: NodeJS.Timeout | undefined;
    let isInLane = true;
    const leaveLane = (): void => {
      if (isInLane) this.lanesTaken--;
      isInLane = false;
      this.admit();
    };
    try {
      const thread = this.take();
      const result = await thread.run(job, signal, () => (timer = setTimeout(leaveLane, SLOW_MS)));
      if (thread.isAlive) this.keep(thread);
      return result;
    } finally {
      clearTimeout(timer);
      this.count(owner, -1);
      leaveLane();
    }
  }

  private turn(owner: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const queue = this.waiting.get(owner) ?? new Set();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        queue.delete(begin);
        if (queue.size === 0) this.waiting.delete(owner);
        signal.removeEventListener("abort", abort);
      };
      const abort = (): void => {
        leave();
        reject(signal.reason);
      };
      const begin = (): void => {
        leave();
        resolve();
      };
      this.waiting.set(owner, queue.add(begin));
      signal.addEventListener("abort", abort);
      this.admit();
    });
  }

  private admit(): void {
    const { lanes, threads, threadsAnOwner } = this.sizes;
    const held = (owner: string): number => this.running.get(owner) ?? 0;
    while (this.lanesTaken < lanes && this.threadsTaken < threads) {
      const [next] = [...this.waiting].sort(([left], [right]) => held(left) - held(right));
      if (!next || held(next[0]) >= threadsAnOwner) return;
      const [owner, queue] = next;
      const [begin] = queue;
      // To the back, so that owners who hold as many take turns.
      this.waiting.delete(owner);
      this.waiting.set(owner, queue);
      this.lanesTaken++;
      this.count(owner, 1);
      begin?.();
    }
  }

  private count(owner: string, change: number): void {
    const held = (this.running.get(owner) ?? 0) + change;
    this.threadsTaken += change;
    if (held === 0) this.running.delete(owner);
    else this.running.set(owner, held);
  }

  /** The one used last, so that those a burst left behind can retire. */
  private take(): CodeThread {
    const thread = [...this.idle.keys()].findLast(({ isAlive }) => isAlive) ?? new CodeThread();
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    return thread;
  }

  private keep(thread: CodeThread): void {
    const retire = (): void => {
      this.idle.delete(thread);
      thread.stop();
    };
    this.idle.set(thread, setTimeout(retire, IDLE_MS).unref());
  }
}
