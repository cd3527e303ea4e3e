// What an Agent or Super Agent step leaves for the Debugger. Browser-safe.
import type { SkipReason } from "@/lib/ai/capabilities/discovery";
import type { FileValue } from "@/lib/core/file";
import type {
  AssistantMessage,
  ModelChoice,
  ModelMessage,
  ModelPurpose,
  ModelRequest,
  TokenUsage,
  ToolSpec,
} from "@/lib/core/model";
import type { QueryResult } from "@/lib/files/reading/reading";

import type { JsonObject } from "@/lib/core/json";
import type { OfferedTool } from "@/lib/ai/mcp/records";
import type { SkippedCollection, VisibleCollection } from "./knowledge/records";
import type { MemoryMode } from "./memory-mode";

export type VisibleCapability = {
  tool_name: string;
  workflow_id: string;
  workflow_name: string;
  version: number | null;
  /** Its place for the request, from 1. Absent if all that were eligible were offered. */
  rank?: number;
  /** It was over the cap, until the model searched for it. */
  found_by_search?: true;
};

export type SkippedCapability = {
  workflow_id: string;
  workflow_name: string;
  reason: SkipReason;
  rank?: number;
};

/** The step's `input`. */
export type AgentStepInput = {
  message: string;
  capabilities_visible: VisibleCapability[];
  capabilities_skipped: SkippedCapability[];
  /** These two are absent if it has no collections. */
  collections_visible?: VisibleCollection[];
  collections_skipped?: SkippedCollection[];
  attachments: FileValue[];
  max_iterations: number;
  /** For an Agent with MCP servers, once they have answered. */
  mcp_tools?: OfferedTool[];
  /** The rest for a Super Agent alone. */
  timeout_minutes?: number;
  max_capability_calls?: number;
  capability_timeout_minutes?: number;
  memory_mode?: MemoryMode;
  memory_entries_injected?: number;
  episodes_injected?: number;
};

/** The data of a span of kind `model`: one request and its reply. Each message is stored once. */
export interface ModelSpanData {
  purpose: ModelPurpose;
  model: ModelChoice;
  /** `model` answered in place of this connection. `cause` is null if it had taken over before. */
  fallback?: { from: string; cause: string | null };
  /** The request is the last `turn`, `output` or `routing` request, its reply, and then `messages`. */
  continues: boolean;
  messages: ModelMessage[];
  /** Absent when they are those of the request that it continues. */
  tools?: ToolSpec[];
  output?: ModelRequest["output"];
  reply: AssistantMessage | null;
  /** The answer was cut off at the model's length limit. */
  cut?: true;
  usage: TokenUsage | null;
  /** How many of the input tokens were read from the server's cache, if any were. */
  cached_tokens?: number;
  error: { code: string; message: string } | null;
}

/** The data of a span of kind `compression`. The request for its summary is a model span of its own. */
export interface CompressionSpanData {
  reason: "threshold" | "overflow";
  characters_before: number;
  /** These two are null when it failed, and the history stayed. */
  characters_after: number | null;
  summary: string | null;
  error: { code: string; message: string } | null;
}

/** The data of a span of kind `recall`: one call of `__query_blackboard`. A `capability_search` and a `gap` have the same. */
export interface RecallSpanData {
  call_id: string;
  turn: number;
  arguments: JsonObject;
  /** As the model got it. */
  result: string;
}

/** The data of a span of kind `query`: one call of `__query_<dataset>`, which is the span's name. */
export interface QuerySpanData {
  call_id: string;
  turn: number;
  sql: string;
  /** As the model got it. Null while it runs, and if it failed. */
  result: QueryResult | null;
  error: { code: string; message: string } | null;
}

/** A reply as later requests hold it. Some servers refuse a message that has nothing in it. */
export function resent({ cut: _cut, ...reply }: AssistantMessage): AssistantMessage {
  const isEmpty = reply.content.trim() === "" && reply.tool_calls.length === 0;
  return isEmpty ? { role: "assistant", content: "(no answer)", tool_calls: [] } : reply;
}

/** The request of the span at `index`, as it was sent, from a step's model spans in order. */
export function requestAt(spans: readonly ModelSpanData[], index: number): ModelRequest {
  const purpose = spans[index]?.purpose ?? "turn";
  const request: ModelRequest = { purpose, messages: [], tools: [], output: spans[index]?.output };
  let lastReply: AssistantMessage | null = null;
  for (const span of spans.slice(0, index + 1)) {
    const isAside = span.purpose === "summary" || span.purpose === "memory";
    if (isAside && span !== spans[index]) continue;
    if (!span.continues) request.messages = [];
    else if (lastReply) request.messages.push(resent(lastReply));
    request.messages.push(...span.messages);
    request.tools = span.tools ?? request.tools;
    lastReply = span.reply;
  }
  return request;
}
