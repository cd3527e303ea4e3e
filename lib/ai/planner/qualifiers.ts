// Words that change what is asked. Passing over one would answer another question.
import { JOINERS, split } from "./request";
import { NEGATED_VERB, type Token } from "./tokens";
import { AUXILIARIES, wordSet } from "./words";

const NEGATIONS = wordSet("no not non never nothing without neither nor hardly");
const CONDITIONS = wordSet(`if unless when whenever once until till provided providing assuming
  suppose supposing depending otherwise else either or case`);
const RESTRICTIONS = wordSet(`except excepting exclude excludes excluded excluding besides apart
  aside other outside instead rather minus ignore ignoring omit omitting skip skipping but only none
  than more less fewer most least over under above below beyond before after since between versus
  vs compare compared highest lowest higher lower largest smallest larger smaller cheapest cheaper
  best worst better worse earliest earlier later < > <= >= ≤ ≥ ≠`);
/** A negation reaches past these, as in "I don't think it is really urgent". */
const SOFTENERS = wordSet("really especially particularly longer think");

function isCondition({ kind, lower }: Token, position: number): boolean {
  // At the start of a clause, "when" asks a question.
  return kind === "word" && CONDITIONS.has(lower) && !(lower === "when" && position === 0);
}

export function isQualifier(token: Token, position: number): boolean {
  const isListed = NEGATIONS.has(token.lower) || RESTRICTIONS.has(token.lower);
  return (isListed && token.kind !== "quoted") || isCondition(token, position);
}

/** Whether the clause affirms the token, denies it with one plain negation, or leaves that open. */
export function stanceOn(token: Token, clause: Token[]): { holds?: boolean; negation?: Token } {
  const phrases = split(clause, ({ lower }) => JOINERS.has(lower) || lower === ":");
  const phrase = phrases.find((tokens) => tokens.includes(token)) ?? [];
  if (phrase.some(isCondition)) return {};
  const before = phrase.slice(0, phrase.indexOf(token));
  const [first, second] = before.filter(
    (word, at) => isQualifier(word, at) && word.lower !== "but",
  );
  if (!first) return { holds: true };
  const between = before.slice(before.indexOf(first) + 1);
  const isNear = between.every(({ topical, lower }) => !topical || SOFTENERS.has(lower));
  return NEGATIONS.has(first.lower) && isNear && !second ? { holds: false, negation: first } : {};
}

/** "It will not start" describes a fault. "If it is broken" and "but not now" limit the order. */
export function isDescriptive(token: Token, at: number, tokens: Token[]): boolean {
  const followsVerb = NEGATIONS.has(token.lower) && AUXILIARIES.has(tokens[at - 1]?.lower ?? "");
  return !isQualifier(token, at) || followsVerb || NEGATED_VERB.test(token.text);
}
