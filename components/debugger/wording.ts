import { formatCost, formatNumber } from "@/components/ui/format-number";
import type { ExecutionSummary, Spend, Trigger } from "@/lib/core/execution-views";
import { TRIGGER_TYPE_LABELS } from "@/lib/core/trigger-types";

export const TRIGGER_LABELS: Record<Trigger, string> = {
  openai: "OpenAI API",
  mcp: "MCP",
  ...TRIGGER_TYPE_LABELS,
  api: "API",
  chat: "Chat",
  editor: "Test run",
  failure: "On failure",
  task: "Task notice",
  test: "Saved test",
  evaluation: "Evaluation",
  replay: "Replay",
  author: "Author",
  agent: "Agent call",
  workflow: "Workflow",
};

export function versionLabel(version: number | null): string {
  return version === null ? "draft" : `v${version}`;
}

export function userLabel(run: ExecutionSummary): string | null {
  return run.user_name ?? run.user_id;
}

export function tokensOf(usage: Spend): number {
  return usage.input_tokens + usage.output_tokens;
}

export function addUsage(one: Spend, other: Spend | null | undefined): Spend {
  if (!other) return one;
  return {
    input_tokens: one.input_tokens + other.input_tokens,
    output_tokens: one.output_tokens + other.output_tokens,
    cost: one.cost === null ? other.cost : one.cost + (other.cost ?? 0),
    unpriced_requests: one.unpriced_requests + other.unpriced_requests,
  };
}

/** How every screen gives a cost. `atLeast` goes before a sum that leaves some requests out. */
export function costLabel({ cost, unpriced_requests }: Spend, atLeast = "At least "): string {
  if (unpriced_requests === 0) return formatCost(cost ?? 0);
  return cost ? atLeast + formatCost(cost) : "Unknown";
}

export function inAndOut(usage: Spend): string {
  return `${formatNumber(usage.input_tokens)} in · ${formatNumber(usage.output_tokens)} out`;
}
