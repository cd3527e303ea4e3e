// What each span of an agent's step is, told without its data.
import { QUERY_PREFIX } from "@/lib/ai/agent/attachments/wording";
import type { SpanView } from "@/lib/core/execution-views";
import { own } from "@/lib/core/json";

const NAMES = {
  turn: "Turn",
  output: "Structured output",
  repair: "Output repair",
  summary: "Summary request",
  learning: "Memory request",
  call: "Call",
  knowledge: "Knowledge search",
  query: "SQL query",
  mcp: "MCP call",
  recall: "Blackboard recall",
  finding: "Capability search",
  gap: "Gap reported",
  tool: "Tool call",
  compression: "Compression",
  memory: "Memory read",
  pass: "Memory pass",
  context: "Provider context",
  report: "Provider report",
  decision: "Decision",
  try: "Earlier try",
  other: "Span",
};

export type SpanRole = keyof typeof NAMES;

const MODEL_ROLES: Record<string, SpanRole> = {
  output: "output",
  summary: "summary",
  memory: "learning",
};

const KIND_ROLES: Record<string, SpanRole> = {
  call: "call",
  knowledge: "knowledge",
  query: "query",
  mcp: "mcp",
  recall: "recall",
  capability_search: "finding",
  gap: "gap",
  tool: "tool",
  compression: "compression",
  memory: "memory",
  memory_pass: "pass",
  decision: "decision",
  try: "try",
};

export interface SpanReading<Span = SpanView> {
  span: Span;
  role: SpanRole;
  label: string;
  /** The span's own, except that a gap, or a failure which the step outlived, is a `warning`. */
  status: string;
}

/** The requests that make up the conversation. The others stand beside it. */
export function isConversation(role: SpanRole): boolean {
  return role === "turn" || role === "output" || role === "repair";
}

export function isAfterRun(role: SpanRole): boolean {
  return role === "pass" || role === "learning";
}

/** All the spans of one step, in order. */
export function readSpans<Span extends SpanView>(spans: readonly Span[]): SpanReading<Span>[] {
  const lastRequest = spans.findLastIndex((span) => isConversation(roleOf(span)));
  let turns = 0;
  let decisions = 0;
  let hasOutput = false;
  return spans.map((span, index) => {
    const role = hasOutput && roleOf(span) === "output" ? "repair" : roleOf(span);
    const number = role === "decision" ? ++decisions : turns + 1;
    const label =
      role === "turn" || role === "decision" ? `${NAMES[role]} ${number}` : labelOf(span, role);
    // A retry starts from the top.
    if (role === "try") [turns, decisions, hasOutput] = [0, 0, false];
    // A request that overflowed is made again after a compression, under the same name.
    if (role === "turn" && span.status !== "failed") turns += 1;
    if (role === "output" && span.status !== "failed") hasOutput = true;
    const isOutlived =
      role !== "call" && role !== "decision" && index !== lastRequest && span.status === "failed";
    const isGap = role === "gap" && span.status === "succeeded";
    return { span, role, label, status: isOutlived || isGap ? "warning" : span.status };
  });
}

function labelOf({ kind, name }: SpanView, role: SpanRole): string {
  if (role === "query" && name.startsWith(QUERY_PREFIX))
    return `${NAMES.query}: ${name.slice(QUERY_PREFIX.length)}`;
  if (role === "mcp" || role === "tool" || role === "try") return name;
  return role === "other" ? kind : NAMES[role];
}

function roleOf({ kind, name, purpose }: SpanView): SpanRole {
  if (kind === "model") return own(MODEL_ROLES, purpose ?? "") ?? "turn";
  if (kind === "provider") return name === "report" ? "report" : "context";
  return own(KIND_ROLES, kind) ?? "other";
}
