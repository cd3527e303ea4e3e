import { textOf, type Request } from "./request";
import { isCapitalised, type Token, type TokenKind } from "./tokens";
import type { ToolProfile } from "./tool-profile";
import { DETERMINERS, isVerb, PREPOSITIONS, TIME_WORDS, wordSet } from "./words";

/** Something in the request that could be the value of an argument. */
export interface Mention {
  /** A `name` is capitalised. A `phrase` is a run of other words that the tool does not know. */
  kind: Exclude<TokenKind, "word" | "mark"> | "name" | "phrase";
  text: string;
  tokens: Token[];
  /** The words around it as far as the next value or comma, nearest first. */
  before: Token[];
  after: Token[];
  /** It stands in another part of the request than the one being served. */
  distant: boolean;
  /** It follows a number, as "euros" does in "20 euros". */
  isUnit: boolean;
  /** The next item, where it stands in a list. */
  next?: { mention: Mention; byAnd: boolean };
}

const WINDOW = 4;
const INSIDE_NAMES = wordSet("of de da van von am upon - & . the");
const BREAKS = wordSet(", and or ;");

export function mentionsIn(
  request: Request,
  tokens: Token[],
  tool: ToolProfile,
  distant: boolean,
): Mention[] {
  const mentions: Mention[] = [];
  let previousEnd = 0;
  for (let position = 0; position < tokens.length;) {
    const found = mentionAt(tokens, position, tool);
    if (!found) {
      position += 1;
      continue;
    }
    const own = tokens.slice(position, found.end);
    const written = found.kind === "name" || found.kind === "phrase";
    const mention: Mention = {
      kind: found.kind,
      text: written ? textOf(request, own).replace(/['’]s$/, "") : (own[0]?.text ?? ""),
      tokens: own,
      before: nearby(tokens.slice(Math.max(0, position - WINDOW), position).reverse()),
      after: nearby(tokens.slice(found.end, found.end + WINDOW)),
      distant,
      isUnit: tokens[position - 1]?.kind === "number",
    };
    link(mentions.at(-1), mention, tokens.slice(previousEnd, position));
    mentions.push(mention);
    position = previousEnd = found.end;
  }
  return mentions;
}

/** The mention, and those that follow it in a list. */
export function listFrom(first: Mention): Mention[] {
  const items = [first];
  for (let item = first.next; item; item = item.mention.next) items.push(item.mention);
  return items;
}

/** The preposition that leads up to it, past any article. */
export function prepositionOf(mention: Mention): string {
  const word = mention.before.find((token) => !DETERMINERS.has(token.lower))?.lower ?? "";
  return PREPOSITIONS.has(word) ? word : "";
}

function mentionAt(
  tokens: Token[],
  position: number,
  tool: ToolProfile,
): { kind: Mention["kind"]; end: number } | null {
  const token = tokens[position];
  if (!token || token.kind === "mark") return null;
  if (token.kind !== "word") return { kind: token.kind, end: position + 1 };
  if (TIME_WORDS.has(token.lower) || (position === 0 && isVerb(token.lower))) return null;

  const isOwnWord = (word: Token): boolean => tool.nameTerms.has(word.stem);
  if (isName(token) && !(position === 0 && tool.weights.has(token.stem))) {
    const end = endOfName(tokens, position);
    if (!tokens.slice(position, end).every(isOwnWord)) return { kind: "name", end };
  }
  let end = position;
  while (isLooseWord(tokens[end], tool)) end += 1;
  return end > position ? { kind: "phrase", end } : null;
}

function isName(token: Token | undefined): boolean {
  if (!token || !isCapitalised(token) || TIME_WORDS.has(token.lower)) return false;
  return token.topical || /^\p{Lu}{2,}$/u.test(token.text);
}

function endOfName(tokens: Token[], start: number): number {
  let end = start + 1;
  for (;;) {
    if (isName(tokens[end])) end += 1;
    else if (INSIDE_NAMES.has(tokens[end]?.lower ?? "") && isName(tokens[end + 1])) end += 2;
    else return end;
  }
}

/** A word of a parameter's description may be an example of its value, so it stays available. */
function isLooseWord(token: Token | undefined, tool: ToolProfile): boolean {
  if (!token?.topical || isCapitalised(token) || TIME_WORDS.has(token.lower)) return false;
  return (tool.weights.get(token.stem) ?? 0) < 1;
}

function nearby(tokens: Token[]): Token[] {
  const end = tokens.findIndex(
    (token) => BREAKS.has(token.lower) || (token.kind !== "word" && token.kind !== "mark"),
  );
  return end < 0 ? tokens : tokens.slice(0, end);
}

function link(previous: Mention | undefined, mention: Mention, between: Token[]): void {
  if (previous?.kind !== mention.kind) return;
  const repeated = prepositionOf(previous);
  const isGlue = ({ lower, kind }: Token): boolean =>
    BREAKS.has(lower) || lower === repeated || (kind === "mark" && mention.kind === "number");
  if (!between.some((token) => BREAKS.has(token.lower)) || !between.every(isGlue)) return;
  previous.next = { mention, byAnd: between.some((token) => token.lower === "and") };
}
