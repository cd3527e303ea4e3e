import { discover, type DiscoveryOptions, type SkipReason } from "@/lib/ai/capabilities/discovery";
import type { Candidate } from "@/lib/ai/capabilities/views";

export interface CapabilityRow {
  candidate: Candidate;
  state: "callable" | "off" | "skipped" | "not published" | "this workflow";
  /** Why a run would skip it even when it is switched on. */
  why: string | null;
}

const EXPLANATIONS: Partial<Record<SkipReason, string>> = {
  "not offered to agents": "its ways in leave out agents",
  "contains a human task": "this node does not wait for people",
  "contains an orchestrator": "one Super Agent never calls another",
  "invalid snapshot": "its published version has problems",
  "capabilities disabled": "max capability calls is 0",
};

/** Nodes name a workflow by its id or by its slug. */
export function isNamedBy({ workflow_id, slug }: Candidate, key: string): boolean {
  return key === workflow_id || key === slug;
}

export function capabilityRows(
  candidates: readonly Candidate[],
  node: Omit<DiscoveryOptions, "ancestors">,
): CapabilityRow[] {
  const options = { ...node, ancestors: [] };
  return discover(candidates, options).map(({ candidate, reason }) => {
    if (reason === null) return { candidate, state: "callable", why: null };
    if (reason === "not published" || reason === "this workflow") {
      return { candidate, state: reason, why: null };
    }
    if (reason !== "disabled on this node")
      return { candidate, state: "skipped", why: explain(reason) };
    const otherwise = discover([candidate], { ...options, disabled: [] })[0]?.reason;
    return { candidate, state: "off", why: otherwise ? explain(otherwise) : null };
  });
}

export function toggleCapability(keys: readonly string[], candidate: Candidate): string[] {
  const others = keys.filter((key) => !isNamedBy(candidate, key));
  return others.length < keys.length ? others : [...keys, candidate.workflow_id];
}

function explain(reason: SkipReason): string {
  return [reason, EXPLANATIONS[reason]].filter(Boolean).join(": ");
}
