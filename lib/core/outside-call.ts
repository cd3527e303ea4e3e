import type { Json } from "./json";

/** A call to an outside system, by any transport. */
export interface OutsideCall {
  /** Names its checkpoint. */
  name: string;
  /** All that decides its result, starting with a word for its transport. Equal calls have equal ones. */
  fingerprint: Json[];
  /** It may change something outside, so a test or a replay must not make it. */
  writes: boolean;
  /** Follows "would" in a refusal, as in `send a POST request`. */
  action: string;
  /**
   * For one of the many calls that a model makes in a step: the name by which a test stubs it, and
   * the key of the span whose data will have its `output` and `error`. Without this, the step makes
   * this one call, and its result is the step's output.
   */
  tool?: { name: string; spanKey: string };
}

/** Makes the call. One that is made in parts, such as pages, has a checkpoint for each part. */
export type CallEffect =
  | ((attempt: { idempotencyKey: string; deadline: number }) => Promise<Json>)
  | { inParts: () => Promise<Json> };
