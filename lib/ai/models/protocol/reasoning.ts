// A model's reasoning goes back to it in later requests, and to no other.
import { createHash } from "node:crypto";
import type { AssistantMessage, ModelMessage } from "@/lib/core/model";
import type { ConnectionOptions } from "@/lib/projects/settings-views";
import { CONTENT_BLOCKS, RESPONSE_ITEMS } from "./dialect";
import { objectsIn } from "./loose-json";

/** A hash, since messages are shown to people who may not see the connection's address. */
export function authorOf({ api, base_url, model }: ConnectionOptions): string {
  const identity = JSON.stringify([api, base_url, model]);
  return createHash("sha256").update(identity).digest("base64url").slice(0, 12);
}

export function hasPassthrough({ passthrough, tool_calls }: AssistantMessage): boolean {
  return passthrough !== undefined || tool_calls.some((call) => call.passthrough);
}

/** Removes the opaque fields that `author` did not write. With null, it removes them all. */
export function keepReasoningOf(author: string | null, messages: ModelMessage[]): ModelMessage[] {
  return messages.map((message) => {
    if (message.role !== "assistant" || !hasPassthrough(message)) return message;
    if (author !== null && (message.author ?? author) === author) return message;
    const tool_calls = message.tool_calls.map((call) => ({ ...call, passthrough: undefined }));
    return { ...message, tool_calls, passthrough: undefined };
  });
}

/** A signature may cover all that came before it in the request, the tools included. */
export function hasSignedReasoning(message: ModelMessage): boolean {
  if (message.role !== "assistant") return false;
  const { passthrough = {}, tool_calls } = message;
  const parts = [RESPONSE_ITEMS, CONTENT_BLOCKS, "reasoning_details"].flatMap((field) =>
    objectsIn(passthrough[field]),
  );
  return (
    parts.some((part) => part.signature || part.encrypted_content || part.data) ||
    [message, ...tool_calls].some((holder) => holder.passthrough?.extra_content)
  );
}
