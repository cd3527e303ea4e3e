import type { Candidate, Reach } from "./views";

export const CAPABILITY_CAP = 50;

/** In the order in which they are tried. */
export const SKIP_REASONS = [
  "this workflow",
  "not published",
  "disabled on this node",
  "not offered to agents",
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

export interface DiscoveryOptions {
  workflowId: string;
  /** The workflows of the runs above this one. */
  ancestors: readonly string[];
  /** Ids or slugs. */
  disabled: readonly string[];
  maxCalls: number;
}

export interface Verdict {
  candidate: Candidate;
  /** Null when it is offered to the model. */
  reason: SkipReason | null;
}

/**
 * Decides what a Super Agent may call, for a run and for the editor's panel alike.
 * The candidates come in order of first publication.
 */
export function discover(candidates: readonly Candidate[], options: DiscoveryOptions): Verdict[] {
  const disabled = new Set(options.disabled);
  let offered = 0;
  return candidates.map((candidate) => {
    const reason = ineligibility(candidate, disabled, options);
    if (reason) return { candidate, reason };
    offered += 1;
    return { candidate, reason: offered > CAPABILITY_CAP ? "over capability cap" : null };
  });
}

function ineligibility(
  { workflow_id, slug, published }: Candidate,
  disabled: Set<string>,
  options: DiscoveryOptions,
): SkipReason | null {
  if (workflow_id === options.workflowId) return "this workflow";
  if (!published) return "not published";
  if (disabled.has(workflow_id) || disabled.has(slug)) return "disabled on this node";
  if (!published.offered_to_agents) return "not offered to agents";
  if (published.contains_human_task) return "contains a human task";
  if (published.contains_orchestrator) return "contains an orchestrator";
  if (options.ancestors.includes(workflow_id)) return "already in the call chain";
  if (!published.tool) return "invalid snapshot";
  return options.maxCalls === 0 ? "capabilities disabled" : null;
}
