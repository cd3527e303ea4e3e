import { WordIndex } from "@/lib/ai/search/word-index";
import { JOINERS, split, trim, type Clause } from "./request";
import { isCapitalised, type Token } from "./tokens";
import { WEIGHTS, type ToolProfile } from "./tool-profile";
import { actionOf, ASKING_VERBS, isVerb, TIME_WORDS } from "./words";

export interface Match {
  tool: ToolProfile;
  score: number;
  /** How much of the clause it has. Of two that have as much, the score only favours the shorter. */
  fit: number;
  /** There is enough in common to call it. Anything less would be a guess. */
  confident: boolean;
}

/** The least sum of two shares: of the tool's name that was said, and of the words it knows. */
const CONFIDENCE = 0.8;
/** What each further word of its name or description adds to that sum. */
const FURTHER_WORD = 0.1;
/** The share of the name that a word of the description stands in for. */
const DESCRIBED = 0.3;
/** How much more it takes when the request also holds a word of another tool's name. */
const RIVALRY = 0.25;
const MOST_SEGMENTS = 20;

/** The tools that have a word in common with the clause, best first. */
export function rank(clause: Clause, tools: ToolProfile[]): Match[] {
  const namesTool = (term: string): boolean => tools.some((tool) => tool.nameTerms.has(term));
  const meant = clause.tokens.filter(({ topical, stem }) => topical || namesTool(stem));
  const terms = [...new Set(meant.map(({ stem }) => stem))];
  const scores = indexOf(tools).score(meant.map(({ text }) => text).join(" "));
  const topics = topicsIn(clause.tokens);
  const action = actionAskedIn(clause);
  const matches = tools.map((tool, position) => {
    const weightOf = (term: string): number => tool.weights.get(term) ?? 0;
    // "Open a ticket" names the verb of "Create ticket" in another word.
    const isSaid = (term: string): boolean =>
      terms.includes(term) || (action !== undefined && actionOf(term) === action);
    const named = [...tool.nameTerms].filter(isSaid).length / (tool.nameTerms.size || 1);
    const known = topics.length > 0 ? topics.filter(weightOf).length / topics.length : named;
    const central = terms.filter((term) => weightOf(term) >= WEIGHTS.description).length;
    const evidence = Math.max(named, DESCRIBED) + known + (central - 1) * FURTHER_WORD;
    // "The status of my ticket" is half of "Order status", but its other half names another tool.
    const isRivalled = named < 1 && topics.some((term) => namesTool(term) && !weightOf(term));
    const needed = CONFIDENCE + (isRivalled ? RIVALRY : 0);
    const confident = central > 0 && evidence >= needed && agreesInAction(tool, action, clause);
    const fit = terms.reduce((sum, term) => sum + weightOf(term), 0) * (1 + named);
    return { tool, score: (scores[position] ?? 0) * (1 + named), fit, confident };
  });
  return matches.filter(({ fit }) => fit > 0).sort((one, other) => other.score - one.score);
}

const indexes = new WeakMap<ToolProfile[], WordIndex>();

function indexOf(tools: ToolProfile[]): WordIndex {
  const index = indexes.get(tools) ?? new WordIndex();
  for (const { counts } of tools.slice(index.size)) index.add(counts);
  indexes.set(tools, index);
  return index;
}

/** The words that say what is wanted, as opposed to names, times, units and the user's own text. */
function topicsIn(tokens: Token[]): string[] {
  const ownText = tokens.findIndex(({ lower }, at) => at > 2 && /^(:|about|saying)$/.test(lower));
  const topical = (ownText > 0 ? tokens.slice(0, ownText) : tokens).filter((token, at) => {
    if (at === 0) return token.topical && actionOf(token.stem) === undefined;
    const isUnit = tokens[at - 1]?.kind === "number";
    return token.topical && !isUnit && !isCapitalised(token) && !TIME_WORDS.has(token.lower);
  });
  return [...new Set(topical.map(({ stem }) => stem))];
}

/** The change that the clause asks for, if its first word of meaning is a verb that makes one. */
function actionAskedIn({ tokens, mood }: Clause): string | undefined {
  const first = tokens.find((token) => token.topical || ASKING_VERBS.has(token.lower));
  if (!first || mood === "statement" || !isVerb(first.lower)) return undefined;
  const before = tokens[tokens.indexOf(first) - 1]?.lower ?? "";
  const isNoun = /^(a|an|the|my|our|is|of|for|many|much|which|what)$/.test(before);
  return isNoun ? undefined : actionOf(first.stem);
}

/** A question must not change anything, and "cancel my order" is not served by a look-up. */
function agreesInAction(tool: ToolProfile, action: string | undefined, clause: Clause): boolean {
  if (clause.mood === "question") return tool.action === undefined;
  const firstTerm = clause.tokens.find((token) => token.topical)?.stem ?? "";
  if (tool.action === undefined) return action === undefined || tool.weights.has(firstTerm);
  if (action !== undefined) return action === tool.action;
  const looksUp = clause.tokens.slice(0, 4).some((token) => ASKING_VERBS.has(token.lower));
  const isCalledByName = clause.mood === "order" && tool.nameTerms.has(firstTerm);
  return !looksUp && (tool.action === "create" || isCalledByName);
}

/**
 * Splits "my balance and the weather in Rome" in two, and leaves "width 3 and height 4" whole.
 * "The weather in Paris and Rome" becomes one part for each place.
 */
export function partsOf(clause: Clause, tools: ToolProfile[]): Clause[] {
  const toolFor = (tokens: Token[]): ToolProfile | undefined =>
    rank({ ...clause, tokens: trim(tokens) }, tools).find((match) => match.confident)?.tool;
  const [first = [], ...segments] = split(clause.tokens, ({ lower }) => JOINERS.has(lower));
  if (segments.length > MOST_SEGMENTS) return [clause];
  const parts = [first];
  for (const segment of segments) {
    const last = parts.at(-1) ?? [];
    const [earlier, own] = [toolFor(last), toolFor(segment)];
    const name = last.findLastIndex((token) => !isCapitalised(token)) + 1;
    const isItem = segments.at(-1)?.[0]?.lower === "and" && trim(segment).every(isCapitalised);
    const isNews = segment.some(({ topical, stem }) => topical && !earlier?.weights.has(stem));
    if (earlier && own && own !== earlier && isNews) parts.push(segment);
    else if (earlier && !earlier.action && isItem && name < last.length && trim(segment)[0])
      parts.push([...last.slice(0, name), ...trim(segment)]);
    else last.push(...segment);
  }
  return parts.map((tokens) => ({ ...clause, tokens: trim(tokens) }));
}
