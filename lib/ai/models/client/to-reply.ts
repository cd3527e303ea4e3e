import type { Warning } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type { ModelMessage, ModelReply, TokenUsage, ToolCall } from "@/lib/core/model";
import { settings } from "@/lib/platform/settings/settings";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { callIdsAfter } from "../call-ids";
import type { RawCall, RawReply } from "../protocol/dialect";
import { ModelFailure, parseJson } from "../protocol/failure";

const CUT = new Set(["length", "max_tokens", "model_length"]);
const INTERRUPTED = new Set(["error", "abort", "insufficient_system_resource"]);
/** Far above any real count, and low enough for an integer column. */
const MOST_TOKENS = 1e9;

/** Judges what the server said. Calls count by their presence: Gemini ends them with `stop`. */
export function toReply(
  raw: RawReply,
  history: ModelMessage[],
  options: ConnectionOptions,
): ModelReply {
  refuseUnanswered(raw);
  const cut = CUT.has(raw.finishReason ?? "");
  const idFor = callIdsAfter(history);
  const calls = raw.calls.map((call, position) =>
    toCall(call, idFor(call.id), cut && position === raw.calls.length - 1),
  );
  const passthrough = Object.keys(raw.passthrough).length > 0 && { passthrough: raw.passthrough };
  const usage = toUsage(raw.usage ?? {}, options);
  return {
    message: { role: "assistant", content: raw.text, tool_calls: calls, ...passthrough },
    usage,
    warnings: warningsOf(raw, cut, usage),
  };
}

function refuseUnanswered({ finishReason, refusal, text }: RawReply): void {
  if (refusal || finishReason === "refusal") {
    throw new ModelFailure("model_refused", refusal || text);
  }
  if (finishReason?.startsWith("content_filter")) throw new ModelFailure("content_filtered", "");
  if (INTERRUPTED.has(finishReason ?? "")) {
    const detail = `Its finish reason was "${finishReason}".`;
    throw new ModelFailure("model_stream_broken", detail, { retry: true });
  }
}

function toCall(raw: RawCall, id: string, cut: boolean): ToolCall {
  const read = cut
    ? "The call was cut off by the limit on the reply's length, and did not run."
    : readArguments(raw.arguments);
  return {
    id,
    name: raw.name,
    ...(typeof read === "string" ? { arguments: {}, unusable: read } : { arguments: read }),
    ...(raw.extraContent !== undefined && { passthrough: { extra_content: raw.extraContent } }),
  };
}

/** The arguments, or a sentence that says why there are none. */
function readArguments(text: string): JsonObject | string {
  const bare = withoutCodeFence(text.trim());
  if (bare === "" || bare === "null") return {};
  const parsed = parseJson(bare);
  const value = typeof parsed === "string" ? parseJson(parsed) : parsed;
  if (!isJsonObject(value)) return "The arguments were not a valid JSON object.";
  const { limits } = settings();
  const exceeded = exceededLimit(value, limits);
  return exceeded ? `The object of arguments ${pastLimit(limits, exceeded)}` : value;
}

function withoutCodeFence(text: string): string {
  if (!text.startsWith("```") || !text.endsWith("```")) return text;
  return text.slice(3, -3).replace(/^json/i, "").trim();
}

function toUsage(usage: JsonObject, options: ConnectionOptions): TokenUsage {
  const input = count(usage.prompt_tokens);
  // xAI bills reasoning as output, but counts it only in the total.
  const output = Math.max(count(usage.completion_tokens), count(usage.total_tokens) - input);
  const { input_price_per_million: inputPrice, output_price_per_million: outputPrice } = options;
  const priced = inputPrice !== null || outputPrice !== null;
  const cost = priced ? (input * (inputPrice ?? 0) + output * (outputPrice ?? 0)) / 1e6 : null;
  return { input_tokens: input, output_tokens: output, cost };
}

function count(value: Json | undefined): number {
  return typeof value === "number" && value > 0 ? Math.min(Math.round(value), MOST_TOKENS) : 0;
}

function warningsOf(raw: RawReply, cut: boolean, usage: TokenUsage): Warning[] {
  const warnings: Warning[] = [];
  if (cut && raw.calls.length === 0) {
    const message = "The answer was cut off at the model's length limit. Raise max_tokens.";
    warnings.push({ code: "answer_cut", message });
  }
  if (!raw.usage && usage.cost !== null) {
    const message = "The model server reported no token counts, so the cost shown is too low.";
    warnings.push({ code: "usage_missing", message });
  }
  return warnings;
}
