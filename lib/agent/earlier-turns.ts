import type { Warning } from "@/lib/contract/errors";
import { cutText } from "@/lib/contract/json";
import type { ModelMessage } from "@/lib/contract/model";
import type { EarlierTurn } from "@/lib/conversations/history";

const MOST_CHARACTERS = 40_000;
const MOST_TURNS = 40;

export const HISTORY_CUT: Warning = {
  code: "history_cut",
  message:
    "The conversation is too long for the model, which did not see its start. Repeat what matters, or start a new one.",
};

/** The latest turns that fit. The very latest is shortened if it must be, and never dropped. */
export function latestTurns(all: EarlierTurn[]): { turns: EarlierTurn[]; isCut: boolean } {
  let room = MOST_CHARACTERS;
  const recent = all.slice(-MOST_TURNS);
  const tooOld = recent.findLastIndex(({ message, answer }) => {
    room -= message.length + answer.length;
    return room < 0;
  });
  const turns = recent.slice(tooOld + 1);
  const latest = all.at(-1);
  if (turns.length > 0 || !latest) return { turns, isCut: turns.length < all.length };
  const shorten = (text: string): string =>
    text.length > MOST_CHARACTERS / 2 ? `${cutText(text, MOST_CHARACTERS / 2)} [cut]` : text;
  const { message, answer, calls } = latest;
  return { turns: [{ message: shorten(message), answer: shorten(answer), calls }], isCut: true };
}

/** Some servers refuse a message without text. */
export function earlierMessages(turns: EarlierTurn[]): ModelMessage[] {
  return turns.flatMap(({ message, answer }): ModelMessage[] => [
    { role: "user", content: message || "(no text)", earlier: true },
    { role: "assistant", content: answer || "(no answer)", tool_calls: [], earlier: true },
  ]);
}

/** Answers shown without their calls would teach a model that saying "done" is how a thing gets done. */
export function earlierCallsNote(turns: EarlierTurn[]): string {
  if (turns.length === 0) return "";
  const tools = [...new Set(turns.flatMap(({ calls }) => calls))];
  const made =
    tools.length > 0 ? ` Those answers rested on real calls of ${tools.join(", ")}.` : "";
  return `# Earlier in this conversation

Of the earlier turns you see the messages and your final answers, but not the tool calls behind them.${made} An earlier answer does nothing for the latest message. If that asks for something to be done, even the same thing again, call the tool now, and report only what a call in this turn returned.`;
}
