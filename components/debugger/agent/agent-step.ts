import type { AgentStepInput, CallSpanData, ModelSpanData } from "@/lib/agent/records";
import { isJsonObject } from "@/lib/contract/json";
import type { SpanDetail, SpanView, StepView } from "@/lib/executions/views";

export type ModelSpan = SpanView & { data: ModelSpanData };
export type CallSpan = SpanView & { data: CallSpanData };

/** Null when the step ended before it had looked for capabilities. */
export function agentInput({ input }: StepView): AgentStepInput | null {
  if (!isJsonObject(input) || typeof input.message !== "string") return null;
  const lists = [input.capabilities_visible, input.capabilities_skipped];
  const listed = lists.every((list) => Array.isArray(list) && list.every(isJsonObject));
  return listed ? (input as AgentStepInput) : null;
}

export function callsOf(step: StepView): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "call");
}

export function hasModelFailed({ spans }: StepView): boolean {
  const last = spans.at(-1);
  return last?.kind === "model" && last.status === "failed";
}

export function hasNoCapabilities(step: StepView): boolean {
  const input = agentInput(step);
  return input?.capabilities_visible.length === 0 && input.capabilities_skipped.length === 0;
}

export function modelSpans(spans: SpanDetail[]): ModelSpan[] {
  return spans.filter((span): span is ModelSpan => span.kind === "model");
}

export function callSpans(spans: SpanDetail[]): CallSpan[] {
  return spans.filter((span): span is CallSpan => span.kind === "call");
}
