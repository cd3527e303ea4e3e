import { prepositionOf, type Mention } from "./mentions";
import type { Parameter, ParameterKind } from "./parameters";
import type { Token } from "./tokens";
import { fitsPattern } from "./values";
import { ASKING_VERBS, DETERMINERS, isVerb, wordSet } from "./words";

/** The least fit at which a required parameter takes a mention, and an optional one. */
export const ENOUGH = { required: 1, optional: 3 };

/** How well each kind of mention suits each kind of parameter, before any word around it. */
const SUITS: Partial<Record<ParameterKind, Partial<Record<Mention["kind"], number>>>> = {
  number: { number: 1 },
  email: { email: 5 },
  url: { url: 5 },
  date: { date: 4, id: -1 },
  id: { id: 4, quoted: 1, number: 0, name: -1 },
  place: { name: 2, quoted: 1.5, phrase: -0.5 },
  person: { name: 2, email: 2, id: 2, quoted: 2, phrase: -0.5 },
  prose: { quoted: 2.5 },
  text: { quoted: 2, name: 1.5, id: 1.2, email: 1, url: 1, phrase: 0, date: -1, number: -1.5 },
};

const SOURCES = wordSet("from source origin start departure base begin");
const TARGETS = wordSet("to target destination end arrival until");
const PLACE_PREPOSITIONS = wordSet("in at to from near for");
const MONEY = /\b(amount|price|cost|budget|total|value|salary|fee|money|currency|dollars)\b/i;

/** How likely it is that the mention is meant for the parameter. */
export function fitOf(mention: Mention, parameter: Parameter): number {
  const patterned = fitsPattern(mention.text.toUpperCase(), parameter) && mention.kind === "id";
  const suits = patterned ? 5 : SUITS[parameter.kind]?.[mention.kind];
  if (suits === undefined) return -Infinity;
  const hints = [cueFit, directionFit, mention.kind === "number" ? numberFit : wordFit];
  const fit = hints.reduce((sum, hint) => sum + hint(mention, parameter), suits);
  return mention.distant ? fit - 0.4 : fit;
}

/** The parameter's own words, next to the mention: "a radius of 5", "5 nights". */
function cueFit({ before, after, tokens }: Mention, parameter: Parameter): number {
  function strength(token: Token, distance: number): number {
    if (token.kind !== "word") return 0;
    const named = parameter.nameTerms.has(token.stem) || token.text === parameter.name;
    const described = token.topical && parameter.descriptionTerms.has(token.stem);
    return (named ? 2.4 : described ? 0.8 : 0) / (1 + distance / 3);
  }
  const own = tokens.map((token) => strength(token, 0));
  const trailing = after.slice(0, 2).map((token, distance) => strength(token, distance * 3));
  const cues = [...own, ...before.map(strength), ...trailing].sort((one, other) => other - one);
  return (cues[0] ?? 0) + (cues[1] ?? 0) / 2;
}

function directionFit(mention: Mention, { words }: Parameter): number {
  const preposition = prepositionOf(mention);
  const isSource = words.some((word) => SOURCES.has(word));
  const isTarget = words.some((word) => TARGETS.has(word));
  if (isSource === isTarget || !/^(from|to|into)$/.test(preposition)) return 0;
  return isSource === (preposition === "from") ? 2 : -2;
}

function numberFit({ text, before, after }: Mention, parameter: Parameter): number {
  const about = `${parameter.words.join(" ")} ${parameter.description}`;
  if (/^(1[5-9]|20)\d\d$/.test(text) && parameter.words.includes("year")) return 2.5;
  if (after[0]?.text === "%") return /rate|percent|%/i.test(about) ? 2 : -1;
  if (/^\p{Sc}$/u.test(before[0]?.text ?? "")) return MONEY.test(about) ? 2 : 0;
  return before[0]?.text === "#" && parameter.kind === "id" ? 3 : 0;
}

function wordFit(mention: Mention, { kind, words }: Parameter): number {
  const preposition = prepositionOf(mention);
  const previous = mention.before[0]?.lower ?? "";
  if (/^(named|called|titled)$/.test(previous)) return 2;
  if (mention.kind === "name") {
    // A capital at the start of a sentence proves little, and in a passing remark nothing.
    if (mention.before.length === 0 && !mention.next) return mention.distant ? -2 : -0.4;
    if (kind === "place") return PLACE_PREPOSITIONS.has(preposition) ? 1.4 : 0;
    return /^(in|at|near)$/.test(preposition) ? -0.5 : kind === "person" && preposition ? 1 : 0;
  }
  if (mention.kind !== "phrase") return 0;
  if (mention.isUnit)
    return words.some((word) => /^(from|unit|currency)$/.test(word)) ? 1.2 : -Infinity;
  // "in paris" names a place; "for my trip" and "for travelling" do not.
  const isCommonNoun =
    DETERMINERS.has(previous) || (previous === "for" && /ing$/.test(mention.text));
  const isObject = mention.before.length === 1 && isVerb(previous) && !ASKING_VERBS.has(previous);
  if (kind === "text") return (preposition || isObject) && !mention.distant ? 1 : 0;
  if (isCommonNoun || (mention.distant && preposition === "for")) return -Infinity;
  if (kind === "place" && preposition === "in") return 3.5;
  return PLACE_PREPOSITIONS.has(preposition) || mention.tokens[0]?.start === 0 ? 2 : 0;
}
