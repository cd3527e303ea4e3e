import { availableParallelism } from "node:os";
import path from "node:path";
import { packageRoot } from "@/lib/settings/package-root";
import { JobPool, type JobBounds } from "./job-pool";
import type { JobInput, JobName, JobResult } from "./jobs";

let pool: JobPool | undefined;

/**
 * Runs a job of `jobs.ts` in another process, because a thread's buffers cannot be bounded. Throws
 * the job's own error, the signal's reason, or a `StepError` with the code `job_timeout`,
 * `job_memory` or `job_crashed`, whose message speaks of the work as "it".
 */
export async function offload<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  bounds: JobBounds,
): Promise<JobResult<Name>> {
  pool ??= new JobPool(entry(), Math.min(Math.max(availableParallelism(), 2), 4));
  return (await pool.run(name, input, bounds)) as JobResult<Name>;
}

function entry(): string {
  const isSource = import.meta.url.endsWith(".ts");
  return path.join(packageRoot(), isSource ? "lib/offload/job-main.ts" : "dist/job-main.js");
}
