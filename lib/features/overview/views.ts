// A project's overview as the API and its page show it. Browser-safe.
import type { RunStatus } from "@/lib/core/run";
import type { TimeUnit } from "@/lib/features/executions/periods";

export const FAILURES = ["failed", "timed_out"] as const satisfies RunStatus[];

export interface RunFigures {
  runs: number;
  failures: number;
  /** Of the runs that succeeded, without their waits. Null when none did. */
  median_ms: number | null;
  p95_ms: number | null;
}

export interface SpendFigures {
  input_tokens: number;
  output_tokens: number;
  /** Null when no request had a price. */
  cost: number | null;
  /** Model requests whose cost is unknown, and so is missing from `cost`. */
  unpriced_requests: number;
}

export interface Figures extends RunFigures, SpendFigures {}

/** The runs that started at `from` or later, and before `to`. */
export interface Bucket extends Figures {
  from: string;
  to: string;
}

export interface CapabilityFigures {
  workflow_id: string;
  workflow_name: string;
  /** The child runs that agents started. */
  calls: number;
  errors: number;
  /** Calls that started no run. */
  refused: number;
}

export interface Overview {
  from: string;
  unit: TimeUnit;
  totals: Figures;
  buckets: Bucket[];
  capabilities: CapabilityFigures[];
}
