// What passes between a step and the thread that runs its code.
import type { Warning } from "@/lib/core/errors";

export const TIME_LIMIT_MS = 5000;
export const MEMORY_LIMIT_MB = 64;

export interface CodeJob {
  code: string;
  /** Whose code it is. Owners take turns, and share no WebAssembly memory. */
  owner: string;
  /** Each value as JSON, which is parsed only if the code reads it. */
  globals: Record<"input" | "previous" | "nodes" | "vars" | "user", string>;
  timeoutMs: number;
}

export interface ConsoleLine {
  level: "log" | "warn" | "error";
  text: string;
}

/** The line is that of the builder's code, from 1. */
export type CodeFailure = Warning & { line: number | null };

export type CodeOutcome = { json: string } | { error: CodeFailure };

/** Lines are sent one by one, so that they outlive a thread that has to be ended. */
export type ThreadMessage =
  { started: true } | { printed: ConsoleLine } | { outcome: CodeOutcome; reusable: boolean };

/** The data of a Code step's span, which it has if it printed something or failed on a line. */
export interface ConsoleSpanData {
  lines: ConsoleLine[];
  failed_line: number | null;
}

const LIMITS = {
  code_timeout: `ran for more than ${TIME_LIMIT_MS / 1000} s. Look for a loop that never ends, or give it less to do.`,
  code_memory: `needs more than ${MEMORY_LIMIT_MB} MB of memory. Give it less data at a time.`,
  code_stack_overflow: "nests its calls too deeply. Look for a recursion that never ends.",
};

export function pastCodeLimit(code: keyof typeof LIMITS, line: number | null = null): CodeOutcome {
  const place = line === null ? "" : ` It was stopped on line ${line}.`;
  return { error: { code, message: `The code ${LIMITS[code]}${place}`, line } };
}
