import { processWide } from "@/lib/core/process-wide";

export interface Evaluator {
  /** Has this process work on an evaluation that was just stored. */
  take(id: string): Promise<void>;
}

export const { get: evaluator, set: setEvaluator } = processWide<Evaluator>("evaluator");
