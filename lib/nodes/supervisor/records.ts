// What a Supervisor's step leaves for the Debugger. Browser-safe.
import type { Warning } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";

/** The `next_node` that ends a Supervisor. */
export const DONE = "__done__";

export type Decision = { next_node: string; reasoning: string; task: string };

/** The step's `input`. */
export type SupervisorStepInput = {
  goal: Json;
  workers: { id: string; description: string; key: string }[];
  max_iterations: number;
  result_from: string | null;
};

/** The step's `output`. */
export type SupervisorOutput = { response: Json; memory: JsonObject; decisions: Decision[] };

/** A reply that was not acted on. */
export interface RejectedTry {
  /** Null if it named none. */
  next_node: string | null;
  /** As the model was told. */
  fault: string;
}

export interface MemoryChange {
  key: string;
  change: "added" | "replaced" | "unchanged";
  /** Null when it is unchanged. */
  value: Json;
}

/**
 * The data of a span of kind `decision`, whose name is its `next_node`. It is running while its
 * worker is, and failed if that failed or no reply could be used. Its requests are the model spans before it.
 */
export interface DecisionSpanData {
  /** From 1, within this activation. */
  iteration: number;
  /** A worker's id or `DONE`. Null if every try was rejected. */
  next_node: string | null;
  reasoning: string;
  task: string;
  rejected: RejectedTry[];
  /** The worker's step. Null until it has ended, and if none ran. */
  step_id: string | null;
  outcome: "succeeded" | "failed" | null;
  error: Warning | null;
  /** What the worker's result did to the memory. The team of a nested Supervisor has spans of its own. */
  memory: MemoryChange | null;
  /** How many times before this worker gave this result for this task. */
  repeats: number;
}

/** The memory that these decisions, in order, leave. A failed step has no output to read it from. */
export function memoryAfter(decisions: readonly DecisionSpanData[]): JsonObject {
  return Object.fromEntries(
    decisions.flatMap(({ memory }) =>
      memory && memory.change !== "unchanged" ? [[memory.key, memory.value]] : [],
    ),
  );
}
