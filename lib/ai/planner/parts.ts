import { rank, termsIn } from "./rank";
import { JOINERS, trim, type Clause } from "./request";
import type { Token } from "./tokens";
import type { ToolProfile } from "./tool-profile";
import { wordSet } from "./words";

const NEW_SUBJECT = wordSet("the my our");
const MOST_SEGMENTS = 30;

/**
 * Splits "my balance and the weather in Rome" in two, and leaves "width 3 and height 4" whole.
 * Only the tools on offer can tell the one from the other.
 */
export function partsOf(clause: Clause, tools: ToolProfile[]): Clause[] {
  const [first = [], ...rest] = segmentsOf(clause.tokens);
  if (rest.length === 0) return [clause];
  const toolFor = (tokens: Token[]): ToolProfile | undefined =>
    rank({ ...clause, tokens: trim(tokens) }, tools).find((match) => match.confident)?.tool;

  let part = { tokens: first, tool: toolFor(first) };
  const parts = [part];
  for (const segment of rest) {
    const tool = toolFor(segment);
    if (standsAlone(segment, tool, part)) parts.push((part = { tokens: segment, tool }));
    else {
      part.tokens = part.tokens.concat(segment);
      part.tool = toolFor(part.tokens) ?? part.tool ?? tool;
    }
  }
  return parts.map(({ tokens }) => ({ ...clause, tokens: trim(tokens) }));
}

/** Each starts with its joiners. What follows a colon is the user's own text, and stays whole. */
function segmentsOf(tokens: Token[]): Token[][] {
  const segments: Token[][] = [[]];
  let quoting = false;
  for (const [position, token] of tokens.entries()) {
    const opens = JOINERS.has(token.lower) && !JOINERS.has(tokens[position - 1]?.lower ?? "");
    if (opens && !quoting && segments.length < MOST_SEGMENTS) segments.push([]);
    segments.at(-1)?.push(token);
    quoting ||= token.text === ":";
  }
  return segments;
}

function standsAlone(
  segment: Token[],
  tool: ToolProfile | undefined,
  previous: { tokens: Token[]; tool: ToolProfile | undefined },
): boolean {
  const withoutUnits = segment.filter((_, position) => segment[position - 1]?.kind !== "number");
  const terms = [...termsIn(withoutUnits)];
  const earlier = previous.tool;
  if (!earlier)
    return tool !== undefined && isOwnSubject(segment) && isAboutOther(previous.tokens, tool);
  if (tool === earlier) {
    const said = termsIn(previous.tokens);
    return [...tool.nameTerms].every((term) => said.has(term) && terms.includes(term));
  }
  if (tool) return terms.some((term) => pointsAway(term, earlier, tool));
  const takesText = earlier.parameters.some((parameter) => parameter.kind === "prose");
  return !takesText && isOwnSubject(segment) && isAboutOther(segment, earlier);
}

function pointsAway(term: string, from: ToolProfile, to: ToolProfile): boolean {
  if (to.nameTerms.has(term)) return !isInput(term, from);
  return to.descriptionTerms.has(term) && !from.weights.has(term);
}

function isInput(term: string, tool: ToolProfile): boolean {
  return tool.nameTerms.has(term) || tool.parameters.some(({ nameTerms }) => nameTerms.has(term));
}

function isOwnSubject(segment: Token[]): boolean {
  const joinedByAnd = segment.slice(0, 2).some((token) => token.lower === "and");
  const [first, second] = trim(segment);
  return joinedByAnd && NEW_SUBJECT.has(first?.lower ?? "") && second?.text === second?.lower;
}

function isAboutOther(tokens: Token[], tool: ToolProfile): boolean {
  const terms = [...termsIn(tokens)];
  const hasValues = tokens.some((token) => token.kind !== "word" && token.kind !== "mark");
  return terms.length > 0 && !hasValues && !terms.some((term) => tool.weights.has(term));
}
