import { isOpenToRun } from "@/lib/core/groups";
import type { RunFacts } from "@/lib/core/node-context";
import type { NodeRules } from "./node-rules";
import type { Candidate, Reach } from "./views";

export const CAPABILITY_CAP = 50;

/** In the order in which they are tried. */
export const SKIP_REASONS = [
  "this workflow",
  "not published",
  "not in this node's tags",
  "disabled on this node",
  "not offered to agents",
  "not open to this user",
  "contains a human task",
  "contains an orchestrator",
  "already in the call chain",
  "invalid snapshot",
  "capabilities disabled",
  "over capability cap",
] as const;

export type SkipReason = (typeof SKIP_REASONS)[number];

export function isCallable(reach: Reach | undefined): reach is "callable" | "needs approval" {
  return reach === "callable" || reach === "needs approval";
}

export interface DiscoveryOptions extends NodeRules {
  workflowId: string;
  /** The workflows of the runs above this one. */
  ancestors: readonly string[];
  /** Ids or slugs. */
  disabled: readonly string[];
  maxCalls: number;
  /** Absent outside a run, where groups are not judged. */
  run?: Pick<RunFacts, "user" | "exemptFrom">;
}

export interface Verdict {
  candidate: Candidate;
  /** Null when the agent may call it. */
  reason: SkipReason | null;
}

export const ANY_AGENT: DiscoveryOptions = {
  workflowId: "",
  ancestors: [],
  disabled: [],
  maxCalls: 1,
};

/**
 * Decides what a Super Agent may call, for a run and for the editor's panel alike. The cap is not
 * applied here, since it depends on the request, and what is over it can still be searched for.
 */
export function discover(candidates: readonly Candidate[], options: DiscoveryOptions): Verdict[] {
  const disabled = new Set(options.disabled);
  return candidates.map((candidate) => ({
    candidate,
    reason: ineligibility(candidate, disabled, options),
  }));
}

function ineligibility(
  { workflow_id, slug, published }: Candidate,
  disabled: Set<string>,
  options: DiscoveryOptions,
): SkipReason | null {
  if (workflow_id === options.workflowId) return "this workflow";
  if (!published) return "not published";
  if (options.tags && !options.tags.some((tag) => published.tags.includes(tag)))
    return "not in this node's tags";
  if (disabled.has(workflow_id) || disabled.has(slug)) return "disabled on this node";
  if (!published.offered_to_agents) return "not offered to agents";
  if (options.run && !isOpenToRun(published.groups, options.run)) return "not open to this user";
  if (published.contains_human_task && !options.allowsWaiting) return "contains a human task";
  if (published.contains_orchestrator) return "contains an orchestrator";
  if (options.ancestors.includes(workflow_id)) return "already in the call chain";
  if (!published.tool) return "invalid snapshot";
  return options.maxCalls === 0 ? "capabilities disabled" : null;
}
