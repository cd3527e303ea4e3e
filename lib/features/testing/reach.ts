import { calledBy, type Offer } from "@/lib/ai/capabilities/candidates";
import { discover } from "@/lib/ai/capabilities/discovery";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";

/** These ids, and those of the published workflows that can call one of them, however indirectly. */
export async function workflowsReaching(ids: string[], offer: Offer): Promise<Set<string>> {
  const { candidates } = offer;
  const snapshots = await loadSnapshots(
    candidates.flatMap((it) => it.published?.snapshot_id ?? []),
  );
  const idOf = new Map(candidates.map(({ slug, workflow_id }) => [slug, workflow_id]));
  const callers = new Map(candidates.map(({ workflow_id }) => [workflow_id, [] as string[]]));
  for (const { workflow_id, published } of candidates) {
    const snapshot = published && snapshots.get(published.snapshot_id);
    if (!snapshot) continue;
    const named = calledBy(snapshot.links).map((key) => idOf.get(key) ?? key);
    const nodes = [...(snapshot.graph?.byId.values() ?? [])];
    for (const callee of [...named, ...discoveredBy(nodes, workflow_id, snapshot, offer)])
      callers.get(callee)?.push(workflow_id);
  }
  // The set grows while it is walked.
  const reaching = new Set(ids);
  for (const callee of reaching)
    for (const caller of callers.get(callee) ?? []) reaching.add(caller);
  return reaching;
}

/** The ids of the workflows that the Super Agents among these nodes of a workflow are offered. */
export function discoveredBy(
  nodes: GraphNode[],
  workflowId: string,
  { links }: Snapshot,
  offer: Offer,
): string[] {
  const agents = nodes.filter((node) => node.definition.traits?.includes("orchestrates"));
  return agents.flatMap(({ id, config }) => {
    const disabled = links
      .filter((it) => it.node_id === id && it.path.startsWith("config.disabled_capability_ids."))
      .map(({ target }) => target);
    const options = { workflowId, ancestors: [], disabled, maxCalls: 1, ...nodeRulesOf(config) };
    return discover(offer.candidates, options).flatMap(({ candidate, reason }) =>
      reason ? [] : candidate.workflow_id,
    );
  });
}
