import { cutText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { AttachedFile } from "./attached";
import { tokenize, type Token } from "./tokens";
import { AUXILIARIES, isVerb, QUESTION_WORDS, wordSet, wordsOf } from "./words";

/** A stretch of the request that asks for one thing, or for several with one verb. */
export interface Clause {
  tokens: Token[];
  /** A statement only supplies values to the others, unless nothing else is asked. */
  mood: "question" | "order" | "statement" | "refusal";
}

export interface Request {
  text: string;
  clauses: Clause[];
  /** The fields of a request that came as JSON, by `fieldKey`. */
  fields: Map<string, Json>;
  /** There was more than the planner looks at. */
  cut: boolean;
  files?: AttachedFile[];
}

/** These bound the work of routing. A free-text argument still gets all of its text. */
const LONGEST_READ = 5000;
const MOST_CLAUSES = 50;
const DEEPEST_FIELD = 4;

const PROSE_KEY = /^(message|question|query|request|prompt|text|input|task|response)$/;
const SENTENCE_ENDS = wordSet(". ? ! ; 。 ？ ！");
const TITLES = wordSet("mr mrs ms dr st vs inc no prof");
export const JOINERS = wordSet(", and also then plus but just &");
const OPENERS = wordSet(
  ", and also then plus but just so please hi hello hey ok okay thanks now - * •",
);
const SUBJECTS = wordSet(`i we my our the it this there he she they his her their if given assume
  assuming suppose since because`);
const WISHES = wordSet("want need like wonder wondering looking");
const PRONOUNS = wordSet("i you we there my it");

/** JSON that holds no prose reads as the names of its fields, which may choose a tool, or their values. */
export function readRequest(
  content: string,
  now: Date,
  fallback: "names" | "values" = "names",
): Request {
  const fields = new Map<string, Json>();
  const object = parseObject(content);
  const text = object ? proseOf(object, fields) || textOfFields(object, fallback) : content;
  const clauses = sentencesOf(tokenize(cutText(text, LONGEST_READ), now)).flatMap(clausesOf);
  const cut = text.length > LONGEST_READ || clauses.length > MOST_CLAUSES;
  return { text, clauses: clauses.slice(0, MOST_CLAUSES), fields, cut };
}

/** What a request says in words, also when it came as JSON. */
export function proseIn(content: string): string {
  const object = parseObject(content);
  return object ? proseOf(object, new Map()) : content;
}

/** One spelling for `employee_id`, `employeeId` and "Employee ID". */
export function fieldKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The text that the tokens stand for, as it was written. */
export function textOf(request: Request, tokens: Token[]): string {
  return request.text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

function parseObject(content: string): JsonObject | null {
  try {
    const value: unknown = content.trimStart().startsWith("{") ? JSON.parse(content) : null;
    return isJsonObject(value) ? value : null;
  } catch {
    return null;
  }
}

/** Collects the fields, and returns what reads as the request. */
function proseOf(object: JsonObject, fields: Map<string, Json>): string {
  const asked: string[] = [];
  const sentences: string[] = [];
  function collect(inner: JsonObject, depth: number): void {
    for (const [name, value] of Object.entries(inner)) {
      const key = fieldKey(name);
      if (typeof value === "string" && PROSE_KEY.test(key)) asked.push(value);
      else if (value !== null && !fields.has(key)) fields.set(key, value);
      if (typeof value === "string" && value.split(" ", 4).length > 3) sentences.push(value);
      if (isJsonObject(value) && depth < DEEPEST_FIELD) collect(value, depth + 1);
    }
  }
  collect(object, 1);
  const prose = asked.length > 0 ? asked : sentences;
  return prose.join("\n");
}

function textOfFields(object: JsonObject, part: "names" | "values"): string {
  if (part === "names") return wordsOf(Object.keys(object).join(" ")).join(" ");
  return Object.values(object)
    .filter((value) => typeof value === "string")
    .join("\n");
}

function sentencesOf(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const [position, token] of tokens.entries()) {
    sentences.at(-1)?.push(token);
    if (endsSentence(token, tokens[position - 1], tokens[position + 1])) sentences.push([]);
  }
  return sentences;
}

function endsSentence(token: Token, before?: Token, after?: Token): boolean {
  if (token.kind !== "mark") return false;
  if (token.text === "\n") return before?.text !== ":";
  if (token.text !== ".") return SENTENCE_ENDS.has(token.text);
  const abbreviates = TITLES.has(before?.lower ?? "") || /^\p{Lu}$/u.test(before?.text ?? "");
  return after?.start !== token.end && (!abbreviates || opensClause([after], 0));
}

/** Cuts where a joiner is followed by a new question or order. */
function clausesOf(sentence: Token[]): Clause[] {
  const pieces: Token[][] = [[]];
  let quoting = false;
  for (const [position, token] of sentence.entries()) {
    const joined = JOINERS.has(sentence[position - 1]?.lower ?? "");
    // After a colon comes the user's own text, whose verbs are not orders.
    const isOwnText = quoting && isVerb(token.lower);
    if (joined && !isOwnText && opensClause(sentence, position)) pieces.push([]);
    pieces.at(-1)?.push(token);
    quoting ||= token.text === ":";
  }
  const asks = sentence.at(-1)?.text === "?";
  return pieces
    .map(trim)
    .filter((tokens) => tokens.length > 0)
    .map((tokens, position, all) => ({
      tokens,
      mood: moodOf(tokens, asks && position === all.length - 1),
    }));
}

function opensClause(tokens: (Token | undefined)[], position: number): boolean {
  const word = tokens[position]?.lower ?? "";
  const next = tokens[position + 1]?.lower ?? "";
  if (QUESTION_WORDS.has(word)) return !/^(which|where|who)$/.test(word) || AUXILIARIES.has(next);
  if (word === "i" || word === "we") return WISHES.has(next);
  if (AUXILIARIES.has(word)) return PRONOUNS.has(next) || next === "not";
  return word === "please" || word === "not" || (isVerb(word) && !/^(of|is|[:=,])$/.test(next));
}

export function trim(tokens: Token[]): Token[] {
  const isEdge = (token: Token): boolean =>
    OPENERS.has(token.lower) || SENTENCE_ENDS.has(token.text) || token.text === "\n";
  const first = tokens.findIndex((token) => !isEdge(token));
  return first < 0 ? [] : tokens.slice(first, tokens.findLastIndex((token) => !isEdge(token)) + 1);
}

function moodOf(tokens: Token[], hasQuestionMark: boolean): Clause["mood"] {
  const opening = tokens.slice(0, 4).map((token) => token.lower);
  const [first = ""] = opening;
  if (/^(i |we )?(do )?(not|never|no need)\b/.test(opening.join(" ")) && !hasQuestionMark) {
    const wishes = !SUBJECTS.has(first) || opening.some((word) => WISHES.has(word));
    return wishes ? "refusal" : "statement";
  }
  if (QUESTION_WORDS.has(first) || /^(is|are|was|were|does|did|has)$/.test(first))
    return "question";
  if (hasQuestionMark || opening.some((word) => WISHES.has(word))) return "order";
  return SUBJECTS.has(first) ? "statement" : "order";
}
