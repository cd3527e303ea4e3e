import { cutText } from "@/lib/core/json";
import type { Parameter } from "./parameters";
import { fieldKey, textOf, trim, type Clause, type Request } from "./request";
import type { Token } from "./tokens";
import type { ToolProfile } from "./tool-profile";
import { wordSet } from "./words";

const LEAD_INS = wordSet("saying says that because about regarding for");
/** These take the request in the user's own words, so all of it will do. */
const TAKES_REQUEST = /^(message|question|query|prompt|request|input|task)$/;
const LONGEST_KEY = 6;

/** The text after `name:` or `name =`, as far as the next such key. */
export function labelledText(
  request: Request,
  tokens: Token[],
  parameter: Parameter,
): string | undefined {
  const key = fieldKey(parameter.name);
  const sign = tokens.findIndex(
    (token, position) => isSign(token) && endsIn(tokens, position, key),
  );
  if (sign < 0) return undefined;
  const rest = tokens.slice(sign + 1);
  const [first] = rest;
  const isOpenEnded = parameter.isList || parameter.kind === "prose";
  if (first?.kind === "quoted" && !parameter.isList) return first.text;
  if (first?.value !== undefined && !isOpenEnded) return String(first.value);

  const nextSign = rest.findIndex(isSign);
  const own = nextSign < 0 ? rest : rest.slice(0, nextSign);
  const isBreak = (token: Token): boolean => token.text === "," || token.lower === "and";
  let end = isOpenEnded ? -1 : own.findIndex(isBreak);
  if (end < 0 && nextSign >= 0) end = own.findLastIndex(isBreak);
  if (end < 0) end = nextSign < 0 ? own.length : own.length - 1;
  return textOf(request, trim(own.slice(0, end)));
}

/** The words of the request that make up a message, a summary or the like. */
export function freeText(
  request: Request,
  clause: Clause,
  parameter: Parameter,
  tool: ToolProfile,
): string | undefined {
  const { maxLength } = parameter.schema;
  const text = TAKES_REQUEST.test(parameter.words.at(-1) ?? "")
    ? (afterColon(request, clause) ?? requestText(request, clause))
    : (afterColon(request, clause) ??
      subjectText(request, clause) ??
      objectText(request, clause, tool));
  return text && typeof maxLength === "number" ? cutText(text, maxLength) : text;
}

/** What to search for: "Find the staff in Finance", less the words that chose the tool. */
export function searchText(
  request: Request,
  { tokens }: Clause,
  tool: ToolProfile,
): string | undefined {
  const isSought = (token: Token): boolean =>
    token.kind === "word"
      ? token.topical && !tool.nameTerms.has(token.stem) && !tool.descriptionTerms.has(token.stem)
      : token.kind !== "mark";
  const first = tokens.findIndex(isSought);
  if (first < 0 || tokens.some(isSign)) return undefined;
  return textOf(request, tokens.slice(first, tokens.findLastIndex(isSought) + 1));
}

function isSign(token: Token): boolean {
  return token.kind === "mark" && (token.text === ":" || token.text === "=");
}

function endsIn(tokens: Token[], end: number, key: string): boolean {
  let spelt = "";
  for (const token of tokens.slice(Math.max(0, end - LONGEST_KEY), end).reverse()) {
    spelt = fieldKey(token.text) + spelt;
    if (spelt === key) return key !== "";
  }
  return false;
}

/** What follows a colon runs on through the statements after it. */
function afterColon(request: Request, { tokens }: Clause): string | undefined {
  const colon = tokens.find((token) => token.kind === "mark" && token.text === ":");
  if (!colon) return undefined;
  const end = tokens.at(-1)?.end ?? 0;
  const nextAsk = request.clauses.find(
    ({ mood, tokens: [first] }) => mood === "question" && first && first.start >= end,
  );
  const text = request.text.slice(colon.end, nextAsk?.tokens[0]?.start).trim();
  return (nextAsk ? text.replace(/,? and$|,$/, "") : text) || undefined;
}

function requestText(request: Request, clause: Clause): string {
  const asks = request.clauses.filter(({ mood }) => mood !== "statement");
  const isAll = asks.length <= 1 && clause.tokens.length >= (asks[0]?.tokens.length ?? 0);
  return isAll ? request.text.trim() : textOf(request, clause.tokens);
}

/** What an order is about: "File a ticket about the printer", or the statements around it. */
function subjectText(request: Request, { tokens, mood }: Clause): string | undefined {
  if (mood === "statement") return textOf(request, tokens);
  const leadIn = tokens.findIndex((token) => LEAD_INS.has(token.lower) || token.text === ",");
  const subject = leadIn < 0 ? [] : trim(tokens.slice(leadIn + 1));
  if (subject.some((token) => token.topical)) return textOf(request, subject);
  const statements = request.clauses.filter((clause) => clause.mood === "statement");
  return statements.map((clause) => textOf(request, clause.tokens)).join(". ") || undefined;
}

/** What follows the verb, as in "Report a cracked monitor", if it says more than the tool's name. */
function objectText(request: Request, { tokens }: Clause, tool: ToolProfile): string | undefined {
  const object = tokens.slice(tokens.findIndex((token) => token.topical) + 1);
  const isNews = object.some((token) => token.topical && !tool.weights.has(token.stem));
  return isNews && object.length > 2 ? textOf(request, object) : undefined;
}
