import { callIdsAfter } from "@/lib/ai/models/call-ids";
import type { JsonObject } from "@/lib/core/json";
import type { AssistantMessage, Model, ModelMessage, ModelRequest } from "@/lib/core/model";
import { writeAnswer } from "./answer";
import { attachedIn } from "./attached";
import { blockIn, workFrom } from "./conversation";
import { planWithFiles } from "./file-plan";
import { labelFor } from "./label";
import { fillOutput } from "./output";
import { plan, type Plan } from "./plan";
import { preferencesIn } from "./preferences";
import { readRequest } from "./request";
import { summarise } from "./summary";
import { nextDecision, recitedMemory } from "./team";

/**
 * Stands in for a model with word matching: one turn of calls, then one that writes out their
 * results. It keeps no state, so the second turn works the plan out again to say what was left.
 * It reads the latest message of a conversation alone.
 */
export function offlinePlanner(projectId: string, clock: () => Date = () => new Date()): Model {
  return {
    complete: async (request, { signal, onText }) => {
      signal.throwIfAborted();
      const messages = request.messages.filter(({ earlier }) => !earlier);
      const message = nextMessage({ ...request, messages }, labelFor(projectId), clock());
      if (message.content) onText?.(message.content, 0);
      return { message, usage: { input_tokens: 0, output_tokens: 0, cost: null }, warnings: [] };
    },
  };
}

function nextMessage(request: ModelRequest, label: string, now: Date): AssistantMessage {
  const last = request.messages.findLast(isUser)?.content ?? "";
  switch (request.purpose) {
    case "summary":
      return saying(summarise(blockIn(last, "history") ?? last));
    case "memory":
      return saying(
        JSON.stringify({ entries: entriesFor(blockIn(last, "user message") ?? "", now) }),
      );
    case "output":
      return saying(JSON.stringify(outputFor(request, now)));
    case "routing":
      return saying(JSON.stringify(nextDecision(request)));
    default:
      return nextTurn(request, label, now);
  }
}

function isUser({ role }: ModelMessage): boolean {
  return role === "user";
}

function saying(content: string): AssistantMessage {
  return { role: "assistant", content, tool_calls: [] };
}

function entriesFor(message: string, now: Date): JsonObject[] {
  const stated = preferencesIn(readRequest(message, now));
  return stated.map(({ kind, content }) => ({ kind, content, replaces: null }));
}

function outputFor({ messages, output }: ModelRequest, now: Date): JsonObject {
  // What it answered with JSON was an earlier attempt at this.
  const answer = messages.findLast(
    ({ role, content }) => role === "assistant" && content !== "" && !content.startsWith("{"),
  );
  const work = workFrom(messages, messages.findIndex(isUser));
  return fillOutput(output?.schema ?? {}, work, answer?.content ?? "", now);
}

function nextTurn(
  { messages, tools: offered }: ModelRequest,
  label: string,
  now: Date,
): AssistantMessage {
  const tools = offered.filter((tool) => !tool.name.startsWith("__"));
  let asked = messages.findLastIndex(isUser);
  // An agent that is out of turns asks for a conclusion in a message of its own, with no tools.
  if (offered.length === 0 && messages[asked - 1]?.role === "tool") {
    asked = messages.slice(0, asked).findLastIndex(isUser);
  }
  const { request, exchanges } = workFrom(messages, asked);
  const files = attachedIn(messages[0]?.role === "system" ? messages[0].content : "");
  const planCalls = (text: string): Plan => plan(text, tools, now, files);
  const isConcluding = offered.length === 0 && exchanges.length > 0;
  const isIdle = tools.length + exchanges.length + files.length === 0;
  const recited = isIdle && recitedMemory(messages[asked]?.content ?? "", label);
  if (recited) return saying(recited);
  const planned =
    files.length > 0 && !isConcluding
      ? planWithFiles(request, files, offered, planCalls)
      : planCalls(request);
  if (planned.calls.length === 0 || exchanges.length > 0) {
    return saying(writeAnswer(exchanges, planned, tools, label));
  }
  const nextId = callIdsAfter(messages);
  const calls = planned.calls.map((call) => ({ id: nextId(), ...call }));
  return { role: "assistant", content: "", tool_calls: calls };
}
