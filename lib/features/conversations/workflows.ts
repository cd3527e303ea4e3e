import { usesBuiltIn } from "@/lib/ai/agent/memory-mode";
import { calledBy, loadOffer, type Offer } from "@/lib/ai/capabilities/candidates";
import { ANY_AGENT, discover } from "@/lib/ai/capabilities/discovery";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import { effectiveMode, type MemorySettings } from "@/lib/ai/memory/config";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { messageFormOf } from "@/lib/core/workflow/message";
import type { OrchestratorConfig } from "@/lib/nodes/orchestrator/definition";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadCatalog } from "@/lib/projects/catalog";
import { mayStart } from "@/lib/projects/open-to";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import type { ChatWorkflow } from "./views";

/** Those that orchestrate come first, as they are the way to the others, and helpers last. */
export async function listChatWorkflows(actor: Actor, projectId: string): Promise<ChatWorkflow[]> {
  await authorizeProject(actor, projectId, "member");
  const { workflows } = await loadCatalog(projectId);
  const snapshots = await loadSnapshots(workflows.flatMap(({ snapshotId }) => snapshotId ?? []));
  const isOpen = await mayStart(actor, projectId);
  const open = workflows.flatMap(({ id, slug, snapshotId }) => {
    const snapshot = snapshots.get(snapshotId ?? "");
    return snapshot && isOpen(id, snapshot.groups) ? { id, slug, snapshot } : [];
  });
  // A front door that is closed to them is no way to the others.
  const helpers = helpersAmong(
    await loadOffer(projectId),
    open.map(({ snapshot }) => snapshot),
  );
  return open
    .flatMap(({ id, slug, snapshot }) => {
      if (!snapshot.graph || !snapshot.waysIn.includes("chat")) return [];
      const { name, description, graph, traits, document } = snapshot;
      const form = messageFormOf(graph.inputSchema);
      if (!form) return [];
      const remembers = [...graph.byId.values()].some(mayRemember);
      // One that names chat among its ways in is meant for people too.
      const helper =
        (helpers.has(id) || helpers.has(slug)) && !traits.has("orchestrates") && !document.access;
      const view = { id, slug, name, description, suggestions: form.examples, remembers, helper };
      return [{ view, rank: traits.has("orchestrates") ? 0 : 1 + Number(helper) }];
    })
    .sort((a, b) => a.rank - b.rank || a.view.name.localeCompare(b.view.name))
    .map(({ view }) => view);
}

/** The ids or slugs of the workflows that another one calls, or that a Super Agent in chat is offered. */
function helpersAmong({ candidates }: Offer, snapshots: Snapshot[]): Set<string> {
  const helpers = snapshots.flatMap(({ links, graph, waysIn }) => {
    const nodes = graph && waysIn.includes("chat") ? [...graph.byId.values()] : [];
    const offered = nodes
      .filter(({ definition }) => definition.traits?.includes("orchestrates"))
      .flatMap(({ config }) => {
        const { disabled_capability_ids: disabled, max_capability_calls: maxCalls } =
          config as OrchestratorConfig;
        return discover(candidates, { ...ANY_AGENT, disabled, maxCalls, ...nodeRulesOf(config) });
      })
      .flatMap(({ candidate, reason }) => (reason ? [] : candidate.workflow_id));
    return [...calledBy(links), ...offered];
  });
  return new Set(helpers);
}

function mayRemember({ config }: GraphNode): boolean {
  const settings = config as MemorySettings;
  return "memory_enabled" in settings && usesBuiltIn(effectiveMode(settings));
}
