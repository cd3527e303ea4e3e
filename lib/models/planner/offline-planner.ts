import type { AssistantMessage, Model, ModelMessage, ModelRequest } from "@/lib/contract/model";
import { settings } from "@/lib/settings/settings";
import { callIdsAfter } from "../call-ids";
import { writeAnswer, type Exchange } from "./answer";
import { plan } from "./plan";

/**
 * Stands in for a model with word matching: one turn of calls, then one that writes out their
 * results. It keeps no state, so the second turn works the plan out again to say what was left.
 */
export function offlinePlanner(projectId: string, clock: () => Date = () => new Date()): Model {
  return {
    complete: async (request, { signal, onText }) => {
      signal.throwIfAborted();
      const message = nextMessage(request, labelFor(projectId), clock());
      if (message.content) onText?.(message.content);
      return { message, usage: { input_tokens: 0, output_tokens: 0, cost: null }, warnings: [] };
    },
  };
}

function labelFor(projectId: string): string {
  const link = `${settings().url}/projects/${projectId}/settings/models`;
  return `_From the offline planner, which is not a language model. [Connect a model](${link})._`;
}

function nextMessage(request: ModelRequest, label: string, now: Date): AssistantMessage {
  const { messages } = request;
  const asked = messages.findLastIndex((message) => message.role === "user");
  const exchanges = exchangesIn(messages.slice(asked + 1));
  const tools = request.tools.filter((tool) => !tool.name.startsWith("__"));
  const planned = tools.length > 0 ? plan(messages[asked]?.content ?? "", tools, now) : null;

  if (planned && planned.calls.length > 0 && exchanges.length === 0) {
    const nextId = callIdsAfter(messages);
    const calls = planned.calls.map((call) => ({ id: nextId(), ...call }));
    return { role: "assistant", content: "", tool_calls: calls };
  }
  // An agent that is out of turns asks for a conclusion in a message of its own, with no tools.
  const results = planned || exchanges.length > 0 ? exchanges : lastExchangesIn(messages, asked);
  return {
    role: "assistant",
    content: writeAnswer(results, planned, tools, label),
    tool_calls: [],
  };
}

function lastExchangesIn(messages: ModelMessage[], end: number): Exchange[] {
  if (messages[end - 1]?.role !== "tool") return [];
  const earlier = messages.slice(0, end);
  return exchangesIn(earlier.slice(earlier.findLastIndex(({ role }) => role === "user") + 1));
}

function exchangesIn(messages: ModelMessage[]): Exchange[] {
  const calls = messages.flatMap((message) =>
    message.role === "assistant" ? message.tool_calls : [],
  );
  const byId = new Map(calls.map((call) => [call.id, call]));
  return messages.flatMap((result) => {
    if (result.role !== "tool") return [];
    const call = byId.get(result.tool_call_id);
    return call ? [{ call, result }] : [];
  });
}
