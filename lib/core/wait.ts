import type { Json } from "./json";

export interface WaitRequest {
  /** Distinct within the step. The same key always means the same wait. */
  key: string;
  /** For a wait whose answer may be stored first, by somebody who knows nothing of the step. */
  id?: string;
  /** From when it was first asked for. Null waits for ever. */
  timeoutMs: number | null;
  /** Withdraws the wait. */
  signal?: AbortSignal;
  /**
   * Makes known whatever will answer it, once the wait is stored under `id`. It is called again at
   * every replay, so doing it twice must change nothing.
   */
  announce?: (id: string) => Promise<void>;
}

export interface WaitOutcome {
  /** `timed_out`, `cancelled`, or the name that its answer gave. */
  status: string;
  answer: Json;
}

/** Ends a wait from outside. */
export interface Settlement extends WaitOutcome {
  /** The files in the answer, which the caller has checked. They reach the run. */
  fileIds?: string[];
}
