import path from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { packageRoot } from "@/lib/platform/settings/package-root";
import {
  pastCodeLimit,
  type CodeJob,
  type CodeOutcome,
  type ConsoleLine,
  type ThreadMessage,
} from "./messages";

/** How long QuickJS gets to stop by itself before its thread is ended. */
const GRACE_MS = 250;

export interface CodeResult {
  outcome: CodeOutcome;
  lines: ConsoleLine[];
}

function startWorker(): Worker {
  // QuickJS counts only its own stack, and uses several times as much of the thread's.
  const options = { env: {}, execArgv: [], resourceLimits: { stackSizeMb: 16 } };
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(path.join(packageRoot(), "dist/code-main.js"), options);
  const entry = JSON.stringify(
    pathToFileURL(path.join(packageRoot(), "lib/nodes/code/code-main.ts")),
  );
  const load = `import("tsx/esm/api").then((tsx) => (tsx.register(), import(${entry})))`;
  return new Worker(load, { ...options, eval: true });
}

/** A thread that runs one job at a time. Only a job under way keeps the process alive. */
export class CodeThread {
  isAlive = true;
  private readonly worker = startWorker().on("error", () => this.stop());

  stop(): void {
    this.isAlive = false;
    void this.worker.terminate();
  }

  /** If this rejects, the thread has been stopped. */
  async run(job: CodeJob, signal: AbortSignal, onStart: () => void): Promise<CodeResult> {
    const { worker } = this;
    const lines: ConsoleLine[] = [];
    let timer: NodeJS.Timeout | undefined;
    let fail: (error: unknown) => void = () => undefined;
    const abort = (): void => fail(signal.reason);
    try {
      return await new Promise<CodeResult>((resolve, reject) => {
        fail = (error) => {
          this.stop();
          reject(error);
        };
        const finish = (outcome: CodeOutcome, reusable: boolean): void => {
          if (!reusable) this.stop();
          resolve({ outcome, lines });
        };
        // Deferred, so that a reply that came while this thread was busy is read first.
        const expire = (): void =>
          void (timer = setTimeout(() => finish(pastCodeLimit("code_timeout"), false)));
        worker.on("message", (message: ThreadMessage) => {
          if ("printed" in message) return void lines.push(message.printed);
          if ("outcome" in message) return finish(message.outcome, message.reusable);
          timer = setTimeout(expire, job.timeoutMs + GRACE_MS);
          onStart();
        });
        signal.addEventListener("abort", abort);
        if (signal.aborted) abort();
        worker.on("error", fail).ref();
        worker.postMessage(job);
      });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      worker.removeAllListeners("message").off("error", fail).unref();
    }
  }
}
