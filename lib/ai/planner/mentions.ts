import { stanceOn } from "./qualifiers";
import { split, textOf, type Request } from "./request";
import { isCapitalised, type Token } from "./tokens";
import type { Parameter, ToolProfile } from "./tool-profile";
import { isVerb, TIME_WORDS } from "./words";

/** Something in the request that could be the value of an argument. */
export interface Mention {
  /** A `name` is capitalised. A `word` is a run of other words that the tool does not know. */
  kind: Token["kind"] | "name";
  text: string;
  tokens: Token[];
  /** The words around it as far as the next value or comma, nearest first. */
  before: Token[];
  after: Token[];
  isFirst: boolean;
}

/** How well each kind of mention suits each kind of parameter, before any word around it. */
const SUITS: Partial<Record<Parameter["kind"], Partial<Record<Mention["kind"], number>>>> = {
  number: { number: 1 },
  email: { email: 5 },
  url: { url: 5 },
  date: { date: 4 },
  id: { id: 4, quoted: 1, number: 0 },
  place: { name: 2, quoted: 1.5, word: -1 },
  prose: { quoted: 2.5 },
  text: { quoted: 2, name: 1.5, id: 1.2, email: 1, url: 1, word: 0, date: -1 },
};
const WINDOW = 4;

export function mentionsIn(request: Request, clause: Token[], tool: ToolProfile): Mention[] {
  const kinds = clause.map((token, at): Mention["kind"] => {
    if (token.kind !== "word") return token.kind;
    const isKnown = (tool.weights.get(token.stem) ?? 0) >= 1;
    if (!token.topical || TIME_WORDS.has(token.lower)) return "mark";
    if (at === 0 && (isKnown || isVerb(token.lower))) return "mark";
    if (isCapitalised(token)) return tool.nameTerms.has(token.stem) ? "mark" : "name";
    return isKnown ? "mark" : "word";
  });
  const nearby = (tokens: Token[]): Token[] => {
    const end = tokens.findIndex(({ lower, kind }) => lower === "," || !/word|mark/.test(kind));
    return tokens.slice(0, end < 0 ? WINDOW : Math.min(end, WINDOW)).filter((it) => it.stem);
  };
  const runs = split(clause, ({ kind }, at) => kind !== "word" || kinds[at] !== kinds[at - 1]);
  return runs.flatMap((tokens) => {
    const [first] = tokens as [Token];
    const start = clause.indexOf(first);
    const kind = kinds[start] ?? "mark";
    if (kind === "mark" || !stanceOn(first, clause).holds) return [];
    const text = tokens.length > 1 ? textOf(request, tokens) : first.text;
    const before = nearby(clause.slice(0, start).reverse());
    const after = nearby(clause.slice(start + tokens.length));
    return { kind, text, tokens, before, after, isFirst: start === 0 };
  });
}

/** How likely it is that the mention is meant for the parameter. */
export function fitOf({ kind, before, after, isFirst }: Mention, parameter: Parameter): number {
  const cue = ({ stem, text }: Token, distance: number): number => {
    const isNamed = parameter.nameTerms.has(stem) || text === parameter.name;
    return (isNamed ? 2.4 : parameter.descriptionTerms.has(stem) ? 0.8 : 0) / (1 + distance / 3);
  };
  let fit = SUITS[parameter.kind]?.[kind] ?? -Infinity;
  // The parameter's own words, next to the mention: "a radius of 5", "5 nights".
  fit += Math.max(0, ...before.map(cue), ...after.slice(0, 1).map(cue));
  const lead = before[0]?.lower ?? "";
  const isSource = /(^|_)(from|source|origin|start)/.test(parameter.name);
  const isTarget = /(^|_)(to|target|destination|end)(_|$)/.test(parameter.name);
  if (isSource !== isTarget && /^(from|to|into)$/.test(lead))
    fit += isSource === (lead === "from") ? 2 : -2;
  if (/^(in|at|to|from|for|of|named|called)$/.test(lead) && /name|word/.test(kind))
    fit += parameter.kind === "place" ? 2 : 1;
  // A capital at the start of a sentence proves little.
  return kind === "name" && isFirst ? fit - 0.6 : fit;
}

export function valueOf({ kind, text, tokens }: Mention, parameter: Parameter): Token["value"] {
  if (parameter.kind === "number" || kind === "date") return tokens[0]?.value;
  if (kind === "id" && parameter.schema.pattern) return text.toUpperCase();
  const isPlace = kind === "word" && parameter.kind === "place";
  return isPlace ? text.replace(/(?<=^| )./g, (letter) => letter.toUpperCase()) : text;
}
