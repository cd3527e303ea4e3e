import { cutText, isJsonObject, type Json } from "@/lib/core/json";
import { tokenize, type Token } from "./tokens";
import { AUXILIARIES, isVerb, QUESTION_WORDS, wordSet } from "./words";

export interface Clause {
  tokens: Token[];
  /** A statement only supplies values to the others, unless nothing else is asked. */
  mood: "question" | "order" | "statement";
}

export interface Request {
  text: string;
  clauses: Clause[];
  /** The fields of a structured input, by `fieldKey`. */
  fields: Map<string, Json>;
}

export const LONGEST_READ = 5000;
export const JOINERS = wordSet(", and also then plus but just &");
const PROSE_KEY = /^(message|question|query|request|prompt|text|input|task|response)$/;
const SENTENCE_END = /^[.?!;\n。？！]$/;
const OPENERS = wordSet("so please hi hello hey ok okay thanks now - * •");
const SUBJECTS = wordSet("i we my our the it this there he she they his her their if given");
const WISHES = wordSet("want need like wonder wondering looking");

/** Of a structured input, the text is its message or question, or else all its texts. */
export function readRequest(asked: Json, now: Date): Request {
  const entries = Object.entries(isJsonObject(asked) ? asked : { message: asked });
  const texts = entries.filter(([, value]) => typeof value === "string");
  const prose = texts.filter(([name]) => PROSE_KEY.test(name));
  const text = (prose.length > 0 ? prose : texts).map(([, value]) => value).join("\n");
  const others = entries.filter((entry) => !prose.includes(entry));
  return {
    text,
    clauses: clausesOf(tokenize(cutText(text, LONGEST_READ), now)),
    fields: new Map(others.map(([name, value]) => [fieldKey(name), value])),
  };
}

/** One spelling for `employee_id`, `employeeId` and "Employee ID". */
export function fieldKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function textOf(request: Request, tokens: Token[]): string {
  return request.text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

/** Cuts before each token at which `isCut` holds. */
export function split(tokens: Token[], isCut: (token: Token, at: number) => boolean): Token[][] {
  const starts = [...tokens.keys()].filter((at) => at === 0 || isCut(tokens[at] as Token, at));
  return starts.map((start, index) => tokens.slice(start, starts[index + 1]));
}

export function trim(tokens: Token[]): Token[] {
  const isInner = ({ lower }: Token): boolean =>
    !OPENERS.has(lower) && !JOINERS.has(lower) && !SENTENCE_END.test(lower);
  return tokens.slice(tokens.findIndex(isInner), tokens.findLastIndex(isInner) + 1);
}

/** A clause ends with its sentence, or where a joiner is followed by a new question or order. */
function clausesOf(all: Token[]): Clause[] {
  const pieces = split(all, ({ lower, start }, at) => {
    const [before, next] = [all[at - 1], all[at + 1]?.lower ?? ""];
    if (before?.text === ".") return before.end < start;
    if (SENTENCE_END.test(before?.text ?? "")) return true;
    if (!JOINERS.has(before?.lower ?? "")) return false;
    if (lower === "i" || lower === "we") return WISHES.has(next);
    if (AUXILIARIES.has(lower)) return /^(i|you|we|there|my|it|not)$/.test(next);
    return QUESTION_WORDS.has(lower) || lower === "please" || (isVerb(lower) && next !== ":");
  });
  return pieces
    .map((piece) => ({ tokens: trim(piece), mood: moodOf(trim(piece), piece.at(-1)?.text) }))
    .filter(({ tokens }) => tokens.length > 0);
}

function moodOf(tokens: Token[], lastMark: string | undefined): Clause["mood"] {
  const opening = tokens.slice(0, 4).map((token) => token.lower);
  const [first = ""] = opening;
  const wishes = opening.some((word) => WISHES.has(word));
  if (QUESTION_WORDS.has(first) || /^(is|are|was|were|does|did|has)$/.test(first))
    return "question";
  return SUBJECTS.has(first) && !wishes && lastMark !== "?" ? "statement" : "order";
}
