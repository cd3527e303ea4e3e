import { formatNumber } from "@/components/ui/format-number";
import type { ExecutionSummary, Trigger } from "@/lib/core/execution-views";
import type { TokenUsage } from "@/lib/core/model";
import { TRIGGER_TYPE_LABELS } from "@/lib/core/trigger-types";

export const TRIGGER_LABELS: Record<Trigger, string> = {
  openai: "OpenAI API",
  mcp: "MCP",
  ...TRIGGER_TYPE_LABELS,
  api: "API",
  chat: "Chat",
  editor: "Test run",
  test: "Saved test",
  replay: "Replay",
  agent: "Agent call",
  workflow: "Workflow",
};

export function versionLabel(version: number | null): string {
  return version === null ? "draft" : `v${version}`;
}

export function userLabel(run: ExecutionSummary): string | null {
  return run.user_name ?? run.user_id;
}

export function tokensOf(usage: TokenUsage): number {
  return usage.input_tokens + usage.output_tokens;
}

export function addUsage(one: TokenUsage, other: TokenUsage | null | undefined): TokenUsage {
  if (!other) return one;
  return {
    input_tokens: one.input_tokens + other.input_tokens,
    output_tokens: one.output_tokens + other.output_tokens,
    cost: one.cost === null ? other.cost : one.cost + (other.cost ?? 0),
  };
}

export function inAndOut(usage: TokenUsage): string {
  return `${formatNumber(usage.input_tokens)} in · ${formatNumber(usage.output_tokens)} out`;
}
