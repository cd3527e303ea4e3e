// A run without its values, as the Debugger reads it. Browser-safe.
import type { Warning } from "@/lib/core/errors";
import type {
  ChildView,
  ExecutionDetail,
  ExecutionSummary,
  SpanView,
  StepView,
  UsageView,
} from "@/lib/core/execution-views";
import type { Json } from "@/lib/core/json";
import type { TokenUsage } from "@/lib/core/model";

export interface StepRecord extends Omit<
  StepView,
  "input" | "output" | "truncated" | "spans" | "usage"
> {
  /** Steps are in the order of `position`, and then of `sequence`. */
  position: number;
  sequence: number;
  /** Of its input and output, compressed. It tells when to read them again. */
  stored_bytes: number;
  usage: UsageView | null;
}

export interface SpanRecord extends SpanView {
  step_id: string;
  position: number;
  usage: TokenUsage | null;
}

export interface ChildRecord extends ChildView {
  usage: TokenUsage | null;
}

export interface TraceRecords {
  steps: StepRecord[];
  spans: SpanRecord[];
  children: ChildRecord[];
}

export interface RunHead extends ExecutionSummary {
  warnings: Warning[];
  ancestors: ExecutionDetail["ancestors"];
  /** The path of the step that failed it: the ids of the child runs that lead there, then its own, joined by dots. */
  cause: string | null;
}

export interface TraceView extends TraceRecords {
  run: RunHead;
  /** Given as `since`, it asks for what has changed. Null when this is only the start of the trace. */
  cursor: string | null;
}

/** Of a run or a step. */
export interface Values {
  status: StepView["status"];
  input: Json;
  output: Json;
}

/** Hashes of the whole input and output of a step, a call or a child run. */
export interface Digest {
  id: string;
  input: string;
  /** Null for a call whose result was not kept. */
  output: string | null;
}

/** What the Debugger says of a test's run or a replay. */
export type RehearsalNote =
  { kind: "test"; name: string } | { kind: "replay"; live: boolean; fromNodeId: string | null };

export const LONGEST_SEARCH = 200;

export interface TraceMatches {
  /** Paths of steps and spans, like a run's `cause`. */
  data: string[];
  /** There are more than are listed. */
  has_more: boolean;
}
