import { unfence } from "@/lib/core/fence";
import type { ModelMessage } from "@/lib/core/model";
import type { Exchange } from "./answer";
import { exchangesInSummary } from "./summary";

/** A request, and what has been done about it. */
export interface Work {
  request: string;
  exchanges: Exchange[];
}

const openingOf = (source: string): string => `<data source="${source}">\n`;

/** The text of the last fenced block of this source in a message. */
export function blockIn(message: string, source: string): string | null {
  const start = message.lastIndexOf(openingOf(source));
  return start < 0 ? null : unfence(message.slice(start));
}

/** The work that starts at the user message in this place. */
export function workFrom(messages: ModelMessage[], asked: number): Work {
  const content = messages[asked]?.content ?? "";
  const exchanges = exchangesIn(messages.slice(asked + 1));
  const summary = blockIn(content, "summary");
  if (summary === null) return { request: taskIn(content), exchanges };
  const before = content.slice(0, content.lastIndexOf(openingOf("summary"))).trimEnd();
  // The paragraph before the summary introduces it, and is not the user's.
  const introduction = before.lastIndexOf("\n\n");
  const request = introduction < 0 ? before : before.slice(0, introduction);
  return { request: taskIn(request), exchanges: [...exchangesInSummary(summary), ...exchanges] };
}

/** A worker's task is followed by its team's goal and memory, which ask for nothing. */
function taskIn(request: string): string {
  const end = request.indexOf(openingOf("team goal"));
  if (end < 0) return request;
  return request.slice(0, end).trimEnd() || (blockIn(request, "team goal") ?? "");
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
