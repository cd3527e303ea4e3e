// What an Agent or Super Agent step leaves for the Debugger. Browser-safe.
import type { SkipReason } from "@/lib/capabilities/discovery";
import type {
  AssistantMessage,
  ModelChoice,
  ModelMessage,
  ModelPurpose,
  ModelRequest,
  TokenUsage,
  ToolSpec,
} from "@/lib/contract/model";

export type { CallSpanData } from "@/lib/capabilities/call-record";

export type VisibleCapability = {
  tool_name: string;
  workflow_id: string;
  workflow_name: string;
  version: number | null;
};

export type SkippedCapability = { workflow_id: string; workflow_name: string; reason: SkipReason };

/** The step's `input`. */
export type AgentStepInput = {
  message: string;
  capabilities_visible: VisibleCapability[];
  capabilities_skipped: SkippedCapability[];
  max_iterations: number;
  /** These three for a Super Agent alone. */
  timeout_minutes?: number;
  max_capability_calls?: number;
  capability_timeout_minutes?: number;
};

/** The data of a span of kind `model`: one request and its reply. Each message is stored once. */
export interface ModelSpanData {
  purpose: ModelPurpose;
  model: ModelChoice;
  /** The request is the last one of the same purpose, its reply, and then `messages`. */
  continues: boolean;
  messages: ModelMessage[];
  /** Absent when they are those of the request that it continues. */
  tools?: ToolSpec[];
  reply: AssistantMessage | null;
  usage: TokenUsage | null;
  error: { code: string; message: string } | null;
}

/** The request of the span at `index`, as it was sent, from a step's model spans in order. */
export function requestAt(spans: readonly ModelSpanData[], index: number): ModelRequest {
  const purpose = spans[index]?.purpose ?? "turn";
  const request: ModelRequest = { purpose, messages: [], tools: [] };
  let lastReply: AssistantMessage | null = null;
  for (const span of spans.slice(0, index + 1)) {
    if (span.purpose !== purpose) continue;
    if (!span.continues) request.messages = [];
    else if (lastReply) request.messages.push(lastReply);
    request.messages.push(...span.messages);
    request.tools = span.tools ?? request.tools;
    lastReply = span.reply;
  }
  return request;
}
