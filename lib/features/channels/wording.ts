// What is posted about a turn.
import type { RequestError } from "@/lib/core/errors";
import { abridged } from "@/lib/core/json";
import { withQuotes } from "@/lib/core/markdown-literals";
import { placeOf } from "@/lib/core/passage-place";
import { plainError, plainWarnings } from "@/lib/core/plain-words";
import type { Turn } from "@/lib/features/conversations/views";
import type { Words } from "./poster";

const LONGEST_ANSWER = 20_000;
const LONGEST_QUOTE = 500;
const MOST_NOTES = 30;

function literal(text: string): string[] {
  return ["", abridged(text, LONGEST_ANSWER), ""];
}

export function openingWords(question: string): Words {
  const quote = abridged(question, LONGEST_QUOTE);
  const opening = "You asked me in a channel. I answer in this thread, which only you can read.";
  return { body: quote ? [`${opening}\n\n> `, quote, ""] : [opening] };
}

export function refusalWords({ code, message }: RequestError): Words {
  const isClosed = code === "not_found";
  const reason = isClosed ? "The workflow that answers here is not open to you." : message;
  return { body: literal(`I could not answer that. ${reason}`) };
}

export function heldUpWords(url: string): Words {
  return {
    body: ["Your earlier message is still waiting. I will answer this one after it."],
    notes: [{ text: "To stop the earlier one, open it in Switchboard", url }],
  };
}

export function waitingWords({ waiting_for: names }: Turn, url: string): Words {
  const whom = names.length > 0 ? ` for ${names.join(", ")}` : "";
  return {
    body: literal(`This is waiting${whom}. I will answer here when it goes on.`),
    notes: [{ text: "Open in Switchboard", url }],
  };
}

/** An error is in plain words even for a builder, as the full one may quote other systems. */
export function answerWords(turn: Turn, url: string): Words {
  const { answer, error, status, citations } = turn;
  const link = { text: "Open in Switchboard", url };
  if (status === "cancelled") return { body: ["Stopped."], notes: [link] };
  if (error)
    return { body: literal(`I could not answer that. ${plainError(error)}`), notes: [link] };
  const text = answer?.trim() || "It had no answer.";
  const sources = citations.map((citation) => ({
    text: `[${citation.n}] ${[citation.path, placeOf(citation)].filter(Boolean).join(" · ")}`,
    url: citation.url ?? url,
  }));
  const warnings = plainWarnings(turn.warnings).map(({ message }) => ({ text: message }));
  const notes = [...warnings, ...sources];
  const isCut = text.length > LONGEST_ANSWER || notes.length > MOST_NOTES;
  return {
    body: withQuotes(abridged(text, LONGEST_ANSWER), turn.message),
    notes: [
      ...notes.slice(0, MOST_NOTES),
      isCut ? { text: "Read the rest in Switchboard", url } : link,
    ],
    buttons: [
      { label: "👍 Helpful", value: `up ${turn.execution_id}` },
      { label: "👎 Not helpful", value: `down ${turn.execution_id}` },
    ],
  };
}
