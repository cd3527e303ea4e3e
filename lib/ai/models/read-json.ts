import { messageOf } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";

/** The value, or a sentence that tells the model what was wrong with its reply. */
export type JsonReading = { value: Json } | { fault: string };

interface Candidate {
  text: string;
  /** A fenced one beats a bare object, which beats a bare list, such as the "[1]" of a citation. */
  rank: number;
  closed: boolean;
}

const THINK_END = "</think>";
/** What JSON, or a botched attempt at it, starts with. A bracket in a sentence seldom does. */
const OPENING = /\{\s*(?:["'}]|\w{1,64}\s*:)|\[\s*(?:["{[\]\d-]|true|false|null)/g;
const FENCE_BEFORE = /```\w*\s*$/;
const LONGEST_FENCE_LINE = 40;

/** Finds the JSON in a reply: bare, behind a think block, in a code fence or among sentences. */
export function readJsonReply(content: string): JsonReading {
  const answer = withoutThought(content.trim());
  if (answer === "") return { fault: "The reply was empty." };
  const whole = parse(withoutFence(answer));
  if ("value" in whole) return whole;

  let best: Candidate | undefined;
  for (const candidate of candidatesIn(answer)) {
    if (!best || beats(candidate, best)) best = candidate;
  }
  if (!best) return { fault: "The reply held no JSON." };
  return best.closed ? parse(best.text) : { fault: "The reply's JSON stopped before its end." };
}

/** Some chat templates open the block themselves, so that the reply holds only its end. */
function withoutThought(text: string): string {
  const opened = text.startsWith("<think>");
  // No JSON string holds a line break, so this cannot cut into one.
  const end = opened ? text.indexOf(THINK_END) : text.indexOf(`${THINK_END}\n`);
  if (end < 0) return opened ? "" : text;
  return text.slice(end + THINK_END.length).trim();
}

export function withoutFence(text: string): string {
  const fenced = text.startsWith("```") && text.endsWith("```");
  return fenced ? text.slice(3, -3).replace(/^json/i, "") : text;
}

function parse(text: string): JsonReading {
  try {
    return { value: parseExactly(text) };
  } catch (error) {
    return { fault: `The reply was not valid JSON: ${messageOf(error)}.` };
  }
}

/** Never looks inside a candidate, so a piece of a broken value cannot pass for the whole. */
function* candidatesIn(text: string): Iterable<Candidate> {
  const opening = new RegExp(OPENING);
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    const end = endOfValue(text, start);
    const fenced = FENCE_BEFORE.test(text.slice(Math.max(0, start - LONGEST_FENCE_LINE), start));
    const rank = (fenced ? 2 : 0) + (text[start] === "{" ? 1 : 0);
    yield { text: text.slice(start, end), rank, closed: end !== undefined };
    opening.lastIndex = end ?? text.length;
  }
}

function beats(candidate: Candidate, best: Candidate): boolean {
  if (candidate.rank !== best.rank) return candidate.rank > best.rank;
  return candidate.text.length >= best.text.length;
}

function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let position = start; position < text.length; position += 1) {
    const character = text[position];
    if (character === '"') inString = !inString;
    else if (inString) position += character === "\\" ? 1 : 0;
    else if (character === "{" || character === "[") depth += 1;
    else if ((character === "}" || character === "]") && --depth === 0) return position + 1;
  }
  return undefined;
}
