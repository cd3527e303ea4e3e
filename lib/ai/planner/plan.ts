import type { JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import type { AttachedFile } from "./attached";
import { fill } from "./fill";
import type { Parameter } from "./parameters";
import { partsOf } from "./parts";
import { preferencesIn } from "./preferences";
import { meaningfulIn, rank, type Match } from "./rank";
import { readRequest, textOf, type Clause, type Request } from "./request";
import { profileOf, type ToolProfile } from "./tool-profile";

export interface PlannedCall {
  name: string;
  arguments: JsonObject;
}

/** A part of the request that no call serves, and why. */
export type Gap =
  | { kind: "unmatched"; text: string }
  | { kind: "unused"; text: string; tool: string }
  | { kind: "ambiguous"; text: string; tools: string[] }
  | { kind: "unfilled"; text: string; tool: string; missing: Parameter[] };

export interface Plan {
  calls: PlannedCall[];
  gaps: Gap[];
  /** The preferences and corrections that the request states. */
  noted: string[];
  /** The request was longer than the planner reads. */
  cut: boolean;
  /** What there is to say of the attachments, as blocks of Markdown. */
  remarks: string[];
}

type Outcome = Gap | { kind: "calls"; calls: PlannedCall[]; unused: Gap[] };

const CLOSE = 0.8;
const MOST_CANDIDATES = 5;
/** Each part looks for values in all the others. */
const MOST_PARTS = 20;

export function plan(
  content: string,
  offered: ToolSpec[],
  now: Date,
  files: AttachedFile[] = [],
): Plan {
  const request = { ...readRequest(content, now), files };
  const tools = offered.map(profileOf);
  const stated = preferencesIn(request);
  // "Always book a window seat" orders nothing now, and "call me Paris" names no city.
  const standing = stated.flatMap((item) => (item.kind === "preference" ? item.clauses : []));
  const clauses = request.clauses.filter((clause) => !standing.includes(clause));
  const noted = stated.map((item) => item.content);
  const statements = clauses.filter(({ mood }) => mood === "statement");
  const asks = clauses
    .filter((clause) => isAsk(clause, tools))
    .flatMap((clause) => partsOf(clause, tools));
  const found = asks.length > 0 ? asks : statements.flatMap((clause) => partsOf(clause, tools));
  const parts = found.slice(0, MOST_PARTS);

  const outcomes: Outcome[] = [];
  let ownTextEnd = 0;
  for (const part of parts) {
    if ((part.tokens[0]?.start ?? 0) < ownTextEnd) continue;
    const rest = parts.filter((other) => other !== part);
    const outcome = serve(request, part, asks.length > 0 ? [...statements, ...rest] : rest, tools);
    outcomes.push(outcome);
    if (outcome.kind === "calls") ownTextEnd = endOfOwnText(request, part, outcome.calls);
  }
  const calls = distinct(outcomes.flatMap((item) => (item.kind === "calls" ? item.calls : [])));
  const isRemark = (gap: Gap): boolean =>
    gap.kind === "unmatched" &&
    ((asks.length === 0 && calls.length > 0) || noted.some((text) => text.includes(gap.text)));
  const sent = JSON.stringify(calls).toLowerCase();
  const isSent = (gap: Gap): boolean =>
    gap.kind === "unused" && sent.includes(gap.text.toLowerCase());
  const gaps = outcomes
    .flatMap((item) => (item.kind === "calls" ? item.unused : [item]))
    .filter((gap) => !isRemark(gap) && !isSent(gap));
  const cut = request.cut || found.length > MOST_PARTS;
  return {
    calls,
    gaps,
    noted,
    remarks: [],
    cut: cut && ownTextEnd < request.text.trimEnd().length,
  };
}

/** "Can you help?" has the form of one, but asks for nothing. */
function isAsk({ mood, tokens }: Clause, tools: ToolProfile[]): boolean {
  if (mood !== "question" && mood !== "order") return false;
  const hasValue = tokens.some((token) => token.kind !== "word" && token.kind !== "mark");
  return meaningfulIn(tokens, tools).length > 0 || (mood === "question" && hasValue);
}

function serve(request: Request, part: Clause, others: Clause[], tools: ToolProfile[]): Outcome {
  const text = textOf(request, part.tokens);
  const candidates = candidatesFor(part, others, tools).map((match) => ({
    ...match,
    ...fill(request, part, others, match.tool),
  }));
  const [best] = candidates;
  if (!best) return { kind: "unmatched", text };
  const complete = candidates.filter(({ missing }) => missing.length === 0);
  const [chosen] = complete;
  if (!chosen) return { kind: "unfilled", text, tool: best.tool.name, missing: best.missing };
  const equals = complete.filter(({ score }) => score === chosen.score);
  if (equals.length > 1)
    return { kind: "ambiguous", text, tools: equals.map(({ tool }) => tool.name) };
  const calls = chosen.calls.map((values) => ({ name: chosen.tool.name, arguments: values }));
  const unused = chosen.specifics.map((value): Gap => ({
    kind: "unused",
    text: value,
    tool: chosen.tool.name,
  }));
  return { kind: "calls", calls, unused };
}

/** The statements around a part may confirm a tool that it points to, but never bring one in. */
function candidatesFor(part: Clause, others: Clause[], tools: ToolProfile[]): Match[] {
  const colon = part.tokens.findIndex((token) => token.text === ":");
  // In "Summarise: the weather was bad", only the words before the colon choose the tool.
  const head = colon > 0 ? rank({ ...part, tokens: part.tokens.slice(0, colon) }, tools) : [];
  const alone = head.some((match) => match.confident) ? head : rank(part, tools);
  let matches = alone.filter((match) => match.confident);
  if (matches.length === 0 && alone[0]) {
    const context = others
      .filter(({ mood }) => mood === "statement")
      .flatMap(({ tokens }) => tokens);
    const widened = rank({ ...part, tokens: [...part.tokens, ...context] }, tools);
    matches = widened.filter((match) => match.confident && match.tool === alone[0]?.tool);
  }
  const [best] = matches;
  return matches.filter((match) => best && canStandIn(match, best)).slice(0, MOST_CANDIDATES);
}

/** Whether a match is as good as the best, should the best lack an argument. */
function canStandIn({ score, shared, tool }: Match, best: Match): boolean {
  if (score >= best.score * CLOSE) return true;
  const knowsAsMuch = best.shared.every((term) => shared.includes(term));
  // A tool that needs nothing can always be filled, so that is no sign that it was meant.
  const needsSomething = tool.parameters.some((parameter) => parameter.required);
  return (
    knowsAsMuch && needsSomething && tool.action === undefined && best.tool.action === undefined
  );
}

/** Where the text after the part's colon ends, if a call took it: it holds no further orders. */
function endOfOwnText(request: Request, part: Clause, calls: PlannedCall[]): number {
  const colon = part.tokens.find((token) => token.text === ":");
  if (!colon) return 0;
  const after = request.text.slice(colon.end).trimStart();
  const values = Object.values(calls[0]?.arguments ?? {});
  const taken = values.find((value) => typeof value === "string" && after.startsWith(value));
  return typeof taken === "string" ? request.text.length - after.length + taken.length : 0;
}

function distinct(calls: PlannedCall[]): PlannedCall[] {
  return [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()];
}
