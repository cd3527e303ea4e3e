import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { ModelRequest } from "@/lib/core/model";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { chatDialect } from "../chat/chat-dialect";
import { responsesDialect } from "../responses/responses-dialect";
import type { Dialect, Shaping } from "../protocol/dialect";

const MOST_TOOLS = 128;
const ONLY_WITH_TOOLS = ["tool_choice", "parallel_tool_calls"];

export function dialectOf({ api }: ConnectionOptions): Dialect {
  return api === "responses" ? responsesDialect : chatDialect;
}

export function requestBody(
  request: ModelRequest,
  options: ConnectionOptions,
  shaping: Shaping,
): JsonObject {
  const { tools } = request;
  if (tools.length > MOST_TOOLS) {
    const message = `A model takes at most ${MOST_TOOLS} tools, and this step has ${tools.length}.`;
    throw new StepError("model_error", message);
  }
  const fields = dialectOf(options).fields(request, options, shaping);
  if (tools.length === 0) for (const field of ONLY_WITH_TOOLS) fields[field] = null;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
