import { isOpenTo } from "@/lib/core/groups";
import { own } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import type { InputBindings } from "@/lib/core/node-definition";
import type { Pin, PinnedLinks } from "@/lib/core/run";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { discover, type SkipReason } from "./discovery";
import type { NodeRules } from "./node-rules";
import { loadOfferWith } from "./stand-in";

export type CallablePin = Pin & { bindings?: InputBindings };

/** What a step may call, pinned. It is checkpointed, so it names snapshots and holds no tool. */
export interface Selection {
  visible: (CallablePin & { tool_name: string })[];
  skipped: { workflow_id: string; workflow_name: string; reason: SkipReason }[];
  /** What the visible workflows call in their turn. */
  links: PinnedLinks;
  /** The ids of those whose calls a person approves first. */
  approvals?: string[];
}

/** Every workflow of the project, as published now or, in a test, as it would be. */
export async function selectByDiscovery(
  run: RunFacts,
  {
    approvals = [],
    ...options
  }: NodeRules & { disabled: string[]; approvals?: string[]; maxCalls: number },
): Promise<Selection> {
  const standIn = run.rehearsal?.kind === "test" ? run.rehearsal.standIn : null;
  const { candidates, pinLinks, linksOf, bindingsOf } = await loadOfferWith(run.projectId, standIn);
  const selection: Selection = { visible: [], skipped: [], links: {} };
  const verdicts = discover(candidates, {
    workflowId: run.workflowId,
    ancestors: run.ancestors,
    user: run.user,
    ...options,
  });
  for (const { candidate, reason } of verdicts) {
    const { workflow_id, workflow_name, published } = candidate;
    if (reason) selection.skipped.push({ workflow_id, workflow_name, reason });
    else if (published?.tool) {
      const { version, snapshot_id, tool } = published;
      selection.visible.push({
        tool_name: tool.name,
        workflow_id,
        workflow_name,
        version: workflow_id === standIn?.workflow_id ? null : version,
        snapshot_id,
        bindings: bindingsOf(workflow_id),
      });
    }
  }
  selection.approvals = candidates
    .filter(
      ({ workflow_id, slug, published }) =>
        published?.needs_approval || approvals.includes(workflow_id) || approvals.includes(slug),
    )
    .map(({ workflow_id }) => workflow_id);
  selection.links = pinLinks(selection.visible.flatMap(({ workflow_id }) => linksOf(workflow_id)));
  return selection;
}

/** The workflows that a builder picked, as published when the run started. */
export async function selectByHand(run: RunFacts, keys: string[]): Promise<Selection> {
  const links = keys.map(
    (key) => own(run.links, key) ?? { workflow_id: key, workflow_name: key, published: null },
  );
  const distinct = new Map(links.map((link) => [link.workflow_id, link]));
  const snapshots = await loadSnapshots(links.flatMap((link) => link.published?.snapshot_id ?? []));
  const selection: Selection = { visible: [], skipped: [], links: run.links };
  for (const { published, ...workflow } of distinct.values()) {
    const snapshot = published && snapshots.get(published.snapshot_id);
    const skip = (reason: SkipReason): void => void selection.skipped.push({ ...workflow, reason });
    if (!snapshot) skip("not published");
    else if (!snapshot.waysIn.includes("agent")) skip("not offered to agents");
    else if (!isOpenTo(snapshot.groups, run.user)) skip("not open to this user");
    else if (!snapshot.graph) skip("invalid snapshot");
    else selection.visible.push({ ...published, bindings: snapshot.graph.bindings ?? undefined });
  }
  selection.approvals = selection.visible
    .filter(({ snapshot_id }) => snapshots.get(snapshot_id)?.needsApproval)
    .map(({ workflow_id }) => workflow_id);
  return selection;
}
