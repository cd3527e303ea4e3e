import { messageOf, StepError } from "@/lib/core/errors";
import type { JobOutcome, JobReply, JobRequest } from "./messages";
import { startWatchdog } from "./watchdog";

type JobLoaders = Record<string, () => Promise<(input: never) => unknown>>;

/** Makes this process run the jobs that its parent sends, one at a time, until the parent is gone. */
export function serveJobs(loaders: JobLoaders): void {
  const allowMemory = startWatchdog();
  // Ctrl-C reaches the whole group. Dying of it would fail a step that a restart should resume.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
  process.on("disconnect", () => process.exit());
  process.on("message", async (request: JobRequest) => {
    allowMemory(request.memoryBytes);
    const outcome = await outcomeOf(loaders, request);
    allowMemory(0);
    process.send?.({ ...outcome, residentBytes: process.memoryUsage.rss() } satisfies JobReply);
  });
}

async function outcomeOf(loaders: JobLoaders, { name, input }: JobRequest): Promise<JobOutcome> {
  try {
    const job = await loaders[name]?.();
    if (!job) throw new Error(`There is no job named ${name}.`);
    return { result: await job(input as never) };
  } catch (error) {
    const code = error instanceof StepError ? error.code : null;
    return { error: { code, message: messageOf(error) } };
  }
}
