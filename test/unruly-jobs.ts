// The entry of a job's process, with jobs that misbehave.
import { StepError } from "@/lib/core/errors";
import { serveJobs } from "@/lib/platform/offload/serve-jobs";

const jobs = {
  echo: (input: unknown) => input,
  facts: () => ({ pid: process.pid, variables: Object.keys(process.env) }),
  exit: () => process.exit(3),
  refuse: () => Promise.reject(new StepError("no", "No.")),
  spin: () => {
    for (;;);
  },
  hoard: () => {
    const held = Array.from({ length: 100 }, () => Buffer.alloc(8_000_000, 1));
    while (held.length > 0);
  },
};

serveJobs(Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, async () => job])));
