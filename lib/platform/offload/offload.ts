import { availableParallelism } from "node:os";
import path from "node:path";
import { packageRoot } from "@/lib/platform/settings/package-root";
import { JobPool, type JobBounds } from "./job-pool";

/** The jobs belong to higher layers. `lib/server/jobs/jobs.ts` lists them, and adds their types here. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Registry {}

type JobName = keyof Registry["jobs"];
type Job<Name extends JobName> = Awaited<ReturnType<Registry["jobs"][Name]>>;
type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;

const RESIDENT = { idleMs: 30 * 60_000, mostBytes: Infinity };

let shared: JobPool | undefined;
let resident: JobPool | undefined;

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
  const pool = bounds.resident
    ? (resident ??= new JobPool(entry(), 1, RESIDENT))
    : (shared ??= new JobPool(entry(), Math.min(Math.max(availableParallelism(), 2), 4)));
  return (await pool.run(name, input, bounds)) as JobResult<Name>;
}

function entry(): string {
  const isSource = import.meta.url.endsWith(".ts");
  return path.join(packageRoot(), isSource ? "lib/server/jobs/job-main.ts" : "dist/job-main.js");
}
