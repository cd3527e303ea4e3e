import type { Clause } from "./request";
import { isCapitalised, type Token } from "./tokens";
import type { ToolProfile } from "./tool-profile";
import { actionOf, ASKING_VERBS, isVerb, TIME_WORDS } from "./words";

export interface Match {
  tool: ToolProfile;
  score: number;
  /** The words of the clause that the tool knows. */
  shared: string[];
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

/** The tools that have a word in common with the clause, best first. */
export function rank(clause: Clause, tools: ToolProfile[]): Match[] {
  const meant = meaningfulIn(clause.tokens, tools);
  const terms = new Set(meant.map((token) => token.stem));
  const rarity = new Map<string, number>();
  for (const term of terms) {
    const holders = tools.filter((tool) => tool.weights.has(term)).length;
    if (holders > 0) rarity.set(term, Math.log(1 + tools.length / holders));
  }
  const topics = topicsIn(clause.tokens);
  const placeless = topicsIn(withoutPlace(clause.tokens, tools));
  const namedTopics = termsIn(
    meant.filter((token) => topics.has(token.stem) && isToolName(token, tools)),
  );
  const action = actionAskedIn(clause);
  return tools
    .map((tool) => {
      const agrees = agreesInAction(tool, action, clause);
      // "Open a ticket" names the verb of "Create ticket" in another word.
      const said = (term: string): boolean =>
        terms.has(term) || (action !== undefined && actionOf(term) === action);
      const named = shareOf(tool.nameTerms, said);
      const shared = [...rarity.keys()].filter((term) => tool.weights.has(term));
      let score = 0;
      for (const term of shared) score += (tool.weights.get(term) ?? 0) * (rarity.get(term) ?? 0);
      // "The status of my ticket" is half of "Order status", but its other half names another tool.
      const isRivalled = named < 1 && [...namedTopics].some((term) => !tool.weights.has(term));
      const needed = CONFIDENCE + (isRivalled ? RIVALRY : 0);
      const confident =
        agrees && evidenceFor(tool, named, terms, takesPlace(tool) ? placeless : topics) >= needed;
      return { tool, score: score * (1 + named) * (agrees ? 1 : 0.5), shared, confident };
    })
    .filter((match) => match.score > 0)
    .sort((first, second) => second.score - first.score);
}

export function meaningfulIn(tokens: Token[], tools: ToolProfile[]): Token[] {
  return tokens.filter((token) => token.topical || isToolName(token, tools));
}

function isToolName({ stem }: Token, tools: ToolProfile[]): boolean {
  return tools.some((tool) => tool.nameTerms.has(stem));
}

export function termsIn(tokens: Token[]): Set<string> {
  return new Set(tokens.filter((token) => token.topical).map((token) => token.stem));
}

/** The words that say what is wanted, as opposed to names, times, units and the user's own text. */
function topicsIn(tokens: Token[]): Set<string> {
  const ownText = tokens.findIndex(
    (token, position) => position > 2 && /^(:|about|regarding|because|saying)$/.test(token.lower),
  );
  const topical = (ownText > 0 ? tokens.slice(0, ownText) : tokens).filter((token, position) => {
    if (position === 0) return actionOf(token.stem) === undefined;
    const isUnit = tokens[position - 1]?.kind === "number";
    return !isUnit && !isCapitalised(token) && !TIME_WORDS.has(token.lower);
  });
  return termsIn(topical);
}

/** In "the rate for new york", the last words may be a place written without capitals. */
function withoutPlace(tokens: Token[], tools: ToolProfile[]): Token[] {
  const start = tokens.findLastIndex((token) => /^(in|at|for|to)$/.test(token.lower));
  const tail = tokens.slice(start + 1);
  const isUnknown = ({ stem, topical }: Token): boolean =>
    topical && !tools.some((tool) => tool.weights.has(stem));
  return start > 0 && tail.length <= 2 && tail.every(isUnknown) ? tokens.slice(0, start) : tokens;
}

function takesPlace(tool: ToolProfile): boolean {
  return tool.parameters.some((parameter) => parameter.kind === "place");
}

function evidenceFor(
  tool: ToolProfile,
  named: number,
  terms: Set<string>,
  topics: Set<string>,
): number {
  const isCentral = (term: string): boolean =>
    tool.nameTerms.has(term) || tool.descriptionTerms.has(term);
  const central = [...terms].filter(isCentral).length;
  if (central === 0) return 0;
  const known = topics.size > 0 ? shareOf(topics, (term) => tool.weights.has(term)) : named;
  return Math.max(named, DESCRIBED) + known + (central - 1) * FURTHER_WORD;
}

function shareOf(terms: Set<string>, holds: (term: string) => boolean): number {
  return terms.size > 0 ? [...terms].filter(holds).length / terms.size : 0;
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
  const firstTerm = clause.tokens.find((token) => token.topical)?.stem ?? "";
  if (clause.mood === "question") return tool.action === undefined;
  if (tool.action === undefined) return action === undefined || mentions(tool, action, firstTerm);
  if (action !== undefined) return action === tool.action;
  const looksUp = clause.tokens.slice(0, 4).some((token) => ASKING_VERBS.has(token.lower));
  const isCalledByName = clause.mood === "order" && tool.nameTerms.has(firstTerm);
  return !looksUp && (tool.action === "create" || isCalledByName);
}

/** Most verbs of creating are also nouns (order, book, file), so only the very word counts. */
function mentions(tool: ToolProfile, action: string, verb: string): boolean {
  const own = [...tool.nameTerms, ...tool.descriptionTerms];
  return action === "create" ? own.includes(verb) : own.map(actionOf).includes(action);
}
