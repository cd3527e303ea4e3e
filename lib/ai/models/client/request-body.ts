import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { ModelRequest } from "@/lib/core/model";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { anthropicDialect } from "../anthropic/anthropic-dialect";
import { chatDialect } from "../chat/chat-dialect";
import type { Dialect, Shaping } from "../protocol/dialect";
import { authorOf, hasSignedReasoning, keepReasoningOf } from "../protocol/reasoning";
import { responsesDialect } from "../responses/responses-dialect";

const MOST_TOOLS = 128;
const ONLY_WITH_TOOLS = ["tool_choice", "parallel_tool_calls"];

export function dialectOf({ api }: ConnectionOptions): Dialect {
  if (api === "anthropic") return anthropicDialect;
  return api === "responses" ? responsesDialect : chatDialect;
}

export function requestBody(
  request: ModelRequest,
  options: ConnectionOptions,
  shaping: Shaping,
): JsonObject {
  const author = shaping.adaptations.has("no_earlier_reasoning") ? null : authorOf(options);
  const messages = keepReasoningOf(author, request.messages);
  // Tools are left out where they can be, since some servers ignore `tool_choice`.
  const forbidden = messages.some(hasSignedReasoning) ? request.withdrawnTools : undefined;
  const tools = forbidden ?? request.tools;
  if (tools.length > MOST_TOOLS) {
    const message = `A model takes at most ${MOST_TOOLS} tools, and this step has ${tools.length}.`;
    throw new StepError("model_error", message);
  }
  const dialect = dialectOf(options);
  const fields = dialect.fields({ ...request, messages, tools }, options, shaping);
  if (forbidden) fields.tool_choice = dialect.forbidTools;
  if (tools.length === 0) for (const field of ONLY_WITH_TOOLS) fields[field] = null;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
