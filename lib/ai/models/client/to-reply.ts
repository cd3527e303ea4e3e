import type { Warning } from "@/lib/core/errors";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type {
  AssistantMessage,
  ModelMessage,
  ModelReply,
  TokenUsage,
  ToolCall,
} from "@/lib/core/model";
import { settings } from "@/lib/platform/settings/settings";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { callIdsAfter } from "../call-ids";
import type { RawCall, RawReply } from "../protocol/dialect";
import { ModelFailure } from "../protocol/failure";
import { authorOf, hasPassthrough } from "../protocol/reasoning";
import { withoutFence } from "../read-json";
import { cachedTokensIn, toUsage } from "./usage";

const CUT = new Set(["length", "max_tokens", "model_length", "model_context_window_exceeded"]);
/** Gemini puts words of its own before the last of these. */
const INTERRUPTED =
  /^(error|abort|insufficient_system_resource|schema_enforcement_failed)$|malformed_function_call/i;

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
  const message: AssistantMessage = {
    role: "assistant",
    content: raw.text,
    tool_calls: calls,
    ...passthrough,
  };
  if (hasPassthrough(message)) message.author = authorOf(options);
  const cached = cachedTokensIn(raw.usage ?? {});
  return {
    message,
    usage,
    ...(cached > 0 && { cached_tokens: cached }),
    warnings: warningsOf(raw, cut, usage),
  };
}

function refuseUnanswered({ finishReason, refusal, text }: RawReply): void {
  if (refusal || finishReason === "refusal") {
    throw new ModelFailure("model_refused", refusal || text);
  }
  if (finishReason?.startsWith("content_filter")) throw new ModelFailure("content_filtered", "");
  if (INTERRUPTED.test(finishReason ?? "")) {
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
  const bare = withoutFence(text.trim()).trim();
  if (bare === "" || bare === "null") return {};
  const parsed = tryJson(bare);
  const value = typeof parsed === "string" ? tryJson(parsed) : parsed;
  if (!isJsonObject(value)) return "The arguments were not a valid JSON object.";
  const { limits } = settings();
  const exceeded = exceededLimit(value, limits);
  return exceeded ? `The object of arguments ${pastLimit(limits, exceeded)}` : value;
}

function warningsOf(raw: RawReply, cut: boolean, usage: TokenUsage): Warning[] {
  const warnings: Warning[] = [];
  if (cut && raw.calls.length === 0) {
    const message = "A reply was cut off at the model's length limit. Raise max_tokens.";
    warnings.push({ code: "answer_cut", message });
  }
  if (!raw.usage && usage.cost !== null) {
    const message = "The model server reported no token counts, so the cost shown is too low.";
    warnings.push({ code: "usage_missing", message });
  }
  return warnings;
}
