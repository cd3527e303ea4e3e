import { withDeadline } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { JobProcess } from "./job-process";

export interface JobBounds {
  /** Counted from the job's start, not while it waits for its turn. */
  timeoutMs: number;
  /** All that its process may hold, with buffers, native memory and Node's own 100 MB or so. */
  memoryBytes: number;
  signal?: AbortSignal;
  /** It keeps something that is slow to load, so such jobs share one process that stays longer. */
  resident?: boolean;
}

/** A process that holds more after a job is replaced, so that the next job has its full share. */
const REUSE = { idleMs: 60_000, mostBytes: 256 * MEGABYTE };

/** Runs jobs in at most `size` processes, in the order they came, and keeps those warm for a while. */
export class JobPool {
  private readonly idle = new Map<JobProcess, NodeJS.Timeout>();
  private readonly waiting = new Set<() => void>();
  private running = 0;

  constructor(
    private readonly entry: string,
    private readonly size: number,
    private readonly reuse = REUSE,
  ) {}

  async run(name: string, input: unknown, bounds: JobBounds): Promise<unknown> {
    const { timeoutMs, memoryBytes, signal = new AbortController().signal } = bounds;
    const timedOut = (): StepError =>
      new StepError("job_timeout", `It took longer than ${timeoutMs / 1000} s.`);
    await this.turn(signal);
    try {
      const process = this.take();
      const reply = await withDeadline(signal, Date.now() + timeoutMs, timedOut, (inTime) =>
        process.run({ name, input, memoryBytes }, inTime),
      );
      if (reply.residentBytes > this.reuse.mostBytes) process.stop();
      else this.keep(process);
      if ("result" in reply) return reply.result;
      const { code, message } = reply.error;
      throw code === null ? new Error(message) : new StepError(code, message);
    } finally {
      this.passTurn();
    }
  }

  private async turn(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.running < this.size) return void this.running++;
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(begin);
        reject(signal.reason);
      };
      const begin = (): void => {
        this.waiting.delete(begin);
        signal.removeEventListener("abort", leave);
        resolve();
      };
      this.waiting.add(begin);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  private passTurn(): void {
    const [next] = this.waiting;
    if (next) next();
    else this.running--;
  }

  private take(): JobProcess {
    for (const [process, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(process);
      if (process.isAlive) return process;
    }
    return new JobProcess(this.entry);
  }

  private keep(process: JobProcess): void {
    const retire = (): void => {
      this.idle.delete(process);
      process.stop();
    };
    this.idle.set(process, setTimeout(retire, this.reuse.idleMs).unref());
  }
}
