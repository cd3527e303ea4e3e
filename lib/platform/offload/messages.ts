export interface JobRequest {
  name: string;
  input: unknown;
  memoryBytes: number;
}

/** The code is that of a `StepError`, and null for any other error. */
export type JobOutcome = { result: unknown } | { error: { code: string | null; message: string } };

export type JobReply = JobOutcome & { residentBytes: number };

/** What a process ends itself with when it is past its memory. */
export const MEMORY_SIGNAL = "SIGUSR2";
