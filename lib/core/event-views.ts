// What `GET /executions/{id}/events` sends, by the name of the event. Browser-safe.
import type { ExecutionView, SpanView, StepView } from "./execution-views";

export type TextPiece = RunEvents["text"];

export interface RunEvents {
  step: Pick<StepView, "id" | "node_id" | "type" | "status" | "error">;
  /** A capability call or an SQL query, when it starts and again when it ends. */
  call: SpanView & { step_id: string; data: unknown };
  /**
   * Text that a model is writing. It replaces all from `offset` on in what the step has said so
   * far, so an offset of 0 starts again, as a new turn or a retry does.
   */
  text: { step_id: string; offset: number; text: string };
  /** The run has begun to wait, or goes on after that. A client that joins meanwhile gets the first. */
  status: { status: "waiting" | "running" };
  /** The last event. The run's own output is the answer, whatever text came before. */
  done: ExecutionView;
}
