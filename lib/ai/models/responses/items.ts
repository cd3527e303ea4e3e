import { type JsonObject, textOf } from "@/lib/core/json";
import type { AssistantMessage, ModelMessage, ToolCall } from "@/lib/core/model";
import { RESPONSE_ITEMS } from "../protocol/dialect";
import { objectsIn } from "../protocol/loose-json";
import { legalName } from "../protocol/tool-schemas";

/** A message item's `output_text`, or its `refusal`. */
export function partsOf(item: JsonObject, field: "text" | "refusal"): string {
  if (item.type !== "message") return "";
  if (typeof item.content === "string") return field === "text" ? item.content : "";
  return objectsIn(item.content)
    .map((part) => textOf(part[field]))
    .join("");
}

/**
 * What must be kept of a reply's items to send them back in their order. Of a call that is only
 * its place and its item id, since its call id and arguments may have to be replaced.
 */
export function passthroughOf(output: JsonObject[]): JsonObject {
  // The server refuses reasoning that nothing follows, as when the reply was cut off.
  const items = output.slice(0, output.findLastIndex((item) => isCall(item) || isSaid(item)) + 1);
  const reasoning = items.filter((item) => item.type === "reasoning");
  const keepsReasoning = reasoning.length > 0 && reasoning.every(isSelfContained);
  if (!keepsReasoning && !items.some((item) => item.phase)) return {};
  const kept = items.flatMap((item): JsonObject[] => {
    if (item.type === "reasoning") return keepsReasoning ? [item] : [];
    // An item's id ties it to its reasoning, and is refused without it.
    const id = keepsReasoning && item.id ? { id: item.id } : null;
    if (isCall(item)) return [{ type: "function_call", ...id }];
    return isSaid(item) ? [keptMessage(item, id)] : [];
  });
  return { [RESPONSE_ITEMS]: kept };
}

export function isCall(item: JsonObject): boolean {
  return item.type === "function_call";
}

function isSaid(item: JsonObject): boolean {
  return partsOf(item, "text") !== "";
}

/** With `store: false`, the server cannot look up an item that is no more than an id. */
function isSelfContained(reasoning: JsonObject): boolean {
  return Boolean(reasoning.encrypted_content) || objectsIn(reasoning.content).length > 0;
}

function keptMessage(item: JsonObject, id: JsonObject | null): JsonObject {
  const text = partsOf(item, "text");
  const basics = {
    type: "message",
    role: "assistant",
    ...(item.phase ? { phase: item.phase } : null),
  };
  if (!id) return { ...basics, content: text };
  const content = [{ type: "output_text", text, annotations: [] }];
  return { ...basics, ...id, status: item.status ?? "completed", content };
}

export function inputItems(message: ModelMessage, imageUrls: string[]): JsonObject[] {
  const { role, content } = message;
  if (imageUrls.length > 0) {
    const images = imageUrls.map((url) => ({
      type: "input_image",
      image_url: url,
      detail: "auto",
    }));
    const parts = content ? [{ type: "input_text", text: content }, ...images] : images;
    return [{ type: "message", role, content: parts }];
  }
  if (message.role === "assistant") return assistantItems(message);
  if (message.role !== "tool") return [{ type: "message", role, content }];
  return [{ type: "function_call_output", call_id: message.tool_call_id, output: content }];
}

function assistantItems({
  role,
  content,
  tool_calls,
  passthrough,
}: AssistantMessage): JsonObject[] {
  const calls = tool_calls.map(callItem);
  const kept = objectsIn(passthrough?.[RESPONSE_ITEMS]);
  if (kept.length === 0) return content ? [{ type: "message", role, content }, ...calls] : calls;
  return kept.map((item) => (isCall(item) ? { ...item, ...calls.shift() } : item));
}

function callItem(call: ToolCall): JsonObject {
  const name = legalName(call.name);
  return {
    type: "function_call",
    call_id: call.id,
    name,
    arguments: JSON.stringify(call.arguments),
  };
}
