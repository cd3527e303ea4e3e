import { spawn, type ChildProcess } from "node:child_process";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { packageRoot } from "@/lib/platform/settings/package-root";
import { MEMORY_SIGNAL, type JobReply, type JobRequest } from "./messages";

/** A process that runs one job at a time. Only a job under way keeps its parent alive. */
export class JobProcess {
  private readonly child: ChildProcess;

  constructor(entry: string) {
    const loader = entry.endsWith(".ts") ? ["--import", "tsx"] : [];
    this.child = spawn(process.execPath, [...loader, entry], {
      cwd: packageRoot(),
      // It handles what strangers wrote, so it gets none of the server's secrets.
      env: { NODE_ENV: "production", TZ: "UTC", TMPDIR: process.env.TMPDIR },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.child.on("error", () => this.stop());
  }

  get isAlive(): boolean {
    return this.child.connected && !this.child.killed;
  }

  stop(): void {
    this.child.kill("SIGKILL");
  }

  /** If this rejects, the process has been stopped. */
  async run(request: JobRequest, signal: AbortSignal): Promise<JobReply> {
    const { child } = this;
    let abort = (): void => undefined;
    child.ref();
    try {
      return await new Promise<JobReply>((resolve, reject) => {
        signal.throwIfAborted();
        abort = () => reject(signal.reason);
        signal.addEventListener("abort", abort);
        child.once("message", (reply) => resolve(reply as JobReply));
        child.once("close", (_, killedBy) => reject(deathOf(killedBy, request)));
        child.send(request);
      });
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      signal.removeEventListener("abort", abort);
      child.removeAllListeners("message").removeAllListeners("close").unref();
      child.channel?.unref();
    }
  }
}

function deathOf(signal: NodeJS.Signals | null, { memoryBytes }: JobRequest): StepError {
  // V8 aborts when its own heap is full.
  if (signal !== MEMORY_SIGNAL && signal !== "SIGABRT") {
    return new StepError("job_crashed", "The process that worked on it stopped unexpectedly.");
  }
  const megabytes = Math.round(memoryBytes / MEGABYTE);
  return new StepError("job_memory", `It needs more than ${megabytes} MB of memory.`);
}
