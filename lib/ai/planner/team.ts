import { readJsonReply } from "@/lib/ai/models/read-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { ModelMessage, ModelRequest } from "@/lib/core/model";
import { DONE, type Decision } from "@/lib/nodes/supervisor/records";
import { blockIn } from "./conversation";
import { describeValue, inline } from "./markdown";

const CANNOT_WRITE =
  "This is what the team has so far. Rewriting or judging it takes a language model.";

/** As a Supervisor: each worker once, in order, with the goal as its task. */
export function nextDecision({ messages, output }: ModelRequest): Decision {
  const workers = targetsIn(output?.schema ?? {}).filter((target) => target !== DONE);
  const situation = messages.find(({ role }) => role === "user")?.content ?? "";
  const last = lastPicked(messages, situation);
  const next = last === DONE ? undefined : workers[workers.findIndex((id) => id === last) + 1];
  if (next === undefined)
    return { next_node: DONE, reasoning: "Every worker has had its turn.", task: "" };
  const reasoning = "The offline planner visits each worker once, in order.";
  return { next_node: next, reasoning, task: blockIn(situation, "goal") ?? "" };
}

function targetsIn({ properties }: JsonObject): string[] {
  const field = isJsonObject(properties) ? properties.next_node : null;
  return isJsonObject(field) && Array.isArray(field.enum) ? field.enum.map(String) : [];
}

/** A dialogue that was started again has the earlier decisions in its first message. */
function lastPicked(messages: ModelMessage[], situation: string): Json | undefined {
  const reply = messages.findLast(({ role }) => role === "assistant")?.content;
  return objectIn(reply ?? blockIn(situation, "decisions")?.split("\n").at(-1) ?? "").next_node;
}

/** As a worker with nothing to call: the memory, written out. Null if it was shown none. */
export function recitedMemory(message: string, label: string): string | null {
  const entries = Object.entries(objectIn(blockIn(message, "team memory") ?? ""));
  if (entries.length === 0) return null;
  const blocks = entries.flatMap(([key, value]) =>
    // What the planner wrote itself is Markdown already.
    typeof value === "string" && value.endsWith(label)
      ? [value.slice(0, -label.length).replace(CANNOT_WRITE, "").trim()]
      : [`**${inline(key)}**`, ...describeValue(value)],
  );
  return [...new Set(blocks), CANNOT_WRITE, label].join("\n\n");
}

function objectIn(text: string): JsonObject {
  const read = readJsonReply(text);
  return "value" in read && isJsonObject(read.value) ? read.value : {};
}
