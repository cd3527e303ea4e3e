import type { KnowledgeSpanData } from "@/lib/ai/agent/knowledge/records";
import type {
  AgentStepInput,
  CompressionSpanData,
  ModelSpanData,
  QuerySpanData,
  RecallSpanData,
} from "@/lib/ai/agent/records";
import type { McpSpanData } from "@/lib/ai/mcp/records";
import type { PassData, ProviderData, RecallData } from "@/lib/ai/memory/records";
import type { CallSpanData } from "@/lib/core/call-span";
import type { SpanDetail, SpanView } from "@/lib/core/execution-views";
import type { FileValue } from "@/lib/core/file";
import { isJsonObject } from "@/lib/core/json";
import type { FailedTry } from "@/lib/core/tries";
import type { DecisionSpanData } from "@/lib/nodes/supervisor/records";
import type { TracedStep } from "../loaded-run";
import { isConversation, readSpans } from "../trace/span-roles";
import type { ValuedStep } from "../trace/trace";

interface SpanData {
  model: ModelSpanData;
  call: CallSpanData;
  knowledge: KnowledgeSpanData;
  query: QuerySpanData;
  mcp: McpSpanData;
  recall: RecallSpanData;
  capability_search: RecallSpanData;
  gap: RecallSpanData;
  tool: RecallSpanData;
  compression: CompressionSpanData;
  memory: RecallData;
  memory_pass: PassData;
  provider: ProviderData;
  decision: DecisionSpanData;
  try: FailedTry;
}

export type SpanOf<Kind extends keyof SpanData> = SpanView & { data: SpanData[Kind] };
export type ModelSpan = SpanOf<"model">;
export type CallSpan = SpanOf<"call">;

export function isKind<Kind extends keyof SpanData>(
  span: SpanDetail,
  kind: Kind,
): span is SpanOf<Kind> {
  return span.kind === kind;
}

export function spansOf<Kind extends keyof SpanData>(
  spans: SpanDetail[],
  kind: Kind,
): SpanOf<Kind>[] {
  return spans.filter((span) => isKind(span, kind));
}

/** Null when the step ended before it had looked for capabilities. */
export function agentInput({ input }: ValuedStep): AgentStepInput | null {
  if (!isJsonObject(input) || typeof input.message !== "string") return null;
  const lists = [input.capabilities_visible, input.capabilities_skipped];
  const listed = lists.every((list) => Array.isArray(list) && list.every(isJsonObject));
  return listed ? (input as AgentStepInput) : null;
}

export function callsOf(step: TracedStep): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "call");
}

export function queriesOf(step: TracedStep): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "query");
}

export function hasCollections(step: ValuedStep): boolean {
  return agentInput(step)?.collections_visible !== undefined;
}

export function attachmentsOf(step: ValuedStep): FileValue[] {
  return agentInput(step)?.attachments ?? [];
}

export function compressionsOf(step: TracedStep): SpanView[] {
  return step.spans.filter(({ kind }) => kind === "compression");
}

export function hasModelFailed({ spans, error }: ValuedStep): boolean {
  if (error?.code === "invalid_output") return true;
  return readSpans(spans).some(({ role, status }) => isConversation(role) && status === "failed");
}

export function hasNoCapabilities(step: ValuedStep): boolean {
  const input = agentInput(step);
  if (input?.mcp_tools?.length) return false;
  return input?.capabilities_visible.length === 0 && input.capabilities_skipped.length === 0;
}
