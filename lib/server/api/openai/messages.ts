// How the messages of a request become one message, its history and its files.
import { fittingTurns } from "@/lib/ai/agent/history";
import { storableText } from "@/lib/core/json";
import type { TriggerDetails } from "@/lib/core/run";
import type { ChatPart, ChatRequest } from "./chat-request";
import { refuseParameter } from "./errors";
import { readFilePart, type SentFile } from "./sent-files";

type Turn = { message: string; answer: string };

export interface Chat {
  message: string;
  history: NonNullable<TriggerDetails["history"]>;
  /** Of the last message. */
  files: SentFile[];
  /** Oldest first. */
  earlierFiles: SentFile[];
}

export function readMessages(messages: ChatRequest["messages"]): Chat {
  const instructions: string[] = [];
  const turns: { said: string[]; answered: string[]; files: SentFile[] }[] = [];
  for (const [index, { role, content }] of messages.entries()) {
    // A chat that began with another model may hold the results of that model's tools.
    if (role === "tool") continue;
    const { text, files } = readParts(content ?? [], `messages.${index}.content`);
    if (role === "system" || role === "developer") {
      if (text.trim()) instructions.push(text);
      continue;
    }
    // Several messages in a row from one side are one.
    let turn = turns.at(-1);
    if (!turn || (role === "user" && turn.answered.length > 0))
      turns.push((turn = { said: [], answered: [], files: [] }));
    (role === "user" ? turn.said : turn.answered).push(text);
    for (const file of files) turn.files.push(file);
  }
  const last = turns.pop();
  if (!last || last.answered.length > 0)
    refuseParameter(
      "messages",
      "invalid_request",
      'The messages must end with one whose role is "user".',
    );
  const message = last.said.join("\n\n");
  if (!message.trim() && last.files.length === 0)
    refuseParameter("messages", "invalid_request", "The last message must not be empty.");
  const earlier = turns.map(({ said, answered }) => toTurn(said, answered));
  const earlierFiles = turns.flatMap(({ files }) => files);
  return { message, history: historyOf(instructions, earlier), files: last.files, earlierFiles };
}

function readParts(parts: ChatPart[], path: string): { text: string; files: SentFile[] } {
  const texts: string[] = [];
  const files: SentFile[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === "text" || part.type === "refusal") texts.push(part[part.type] ?? "");
    else files.push(readFilePart(part, `${path}.${index}`));
  }
  return { text: texts.join("\n"), files };
}

function toTurn(said: string[], answered: string[]): Turn {
  return { message: storableText(said.join("\n\n")), answer: storableText(answered.join("\n\n")) };
}

/** A caller's system messages open the history as a user's words, so they never outrank the builder's. */
function historyOf(instructions: string[], earlier: Turn[]): Chat["history"] {
  const opening =
    instructions.length > 0
      ? [toTurn(["For this whole conversation:", ...instructions], ["Understood."])]
      : [];
  return {
    turns: [...fittingTurns(opening), ...fittingTurns(earlier)],
    sent: opening.length + earlier.length,
  };
}
