import { usesBuiltIn } from "@/lib/ai/agent/memory-mode";
import { effectiveMode, type MemorySettings } from "@/lib/ai/memory/config";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { messageFormOf } from "@/lib/core/workflow/message";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadCatalog } from "@/lib/projects/catalog";
import { loadSnapshots } from "@/lib/projects/snapshots";
import type { ChatWorkflow } from "./views";

/** Those that orchestrate come first, as they are the way to the others. Then by name. */
export async function listChatWorkflows(actor: Actor, projectId: string): Promise<ChatWorkflow[]> {
  await authorizeProject(actor, projectId, "member");
  const { workflows } = await loadCatalog(projectId);
  const snapshots = await loadSnapshots(workflows.flatMap(({ snapshotId }) => snapshotId ?? []));
  return workflows
    .flatMap(({ id, slug, snapshotId }) => {
      const snapshot = snapshots.get(snapshotId ?? "");
      if (!snapshot?.graph || !snapshot.waysIn.includes("chat")) return [];
      const { name, description, graph, traits } = snapshot;
      const form = messageFormOf(graph.inputSchema);
      if (!form) return [];
      const remembers = [...graph.byId.values()].some(mayRemember);
      const view = { id, slug, name, description, suggestions: form.examples, remembers };
      return [{ view, rank: traits.has("orchestrates") ? 0 : 1 }];
    })
    .sort((a, b) => a.rank - b.rank || a.view.name.localeCompare(b.view.name))
    .map(({ view }) => view);
}

function mayRemember({ config }: GraphNode): boolean {
  const settings = config as MemorySettings;
  return "memory_enabled" in settings && usesBuiltIn(effectiveMode(settings));
}
