import type { ToolSpec } from "@/lib/core/model";
import type { WayIn } from "@/lib/core/workflow/document";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import type { NamedUser } from "@/lib/platform/access/run-user";
import { mayStart } from "@/lib/projects/open-to";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import { loadOffer } from "./candidates";

export interface OpenWorkflow {
  id: string;
  slug: string;
  snapshot: Snapshot;
  /** As a Super Agent would see it. */
  tool: ToolSpec;
}

/**
 * The published workflows that can run and are open to a way in and to the caller, in order of first
 * publication. An MCP client is an agent that cannot wait for an approval, so it gets none that needs one.
 */
export async function listOpenWorkflows(
  actor: Actor,
  projectId: string,
  wayIn: WayIn,
  named?: NamedUser,
): Promise<OpenWorkflow[]> {
  await authorizeProject(actor, projectId, "member");
  const { candidates } = await loadOffer(projectId);
  const snapshots = await loadSnapshots(
    candidates.flatMap((it) => it.published?.snapshot_id ?? []),
  );
  const isOpen = await mayStart(actor, projectId, named);
  return candidates.flatMap(({ workflow_id: id, slug, published }) => {
    const snapshot = snapshots.get(published?.snapshot_id ?? "");
    if (!published?.tool || !snapshot?.waysIn.includes(wayIn)) return [];
    if (!isOpen(id, snapshot.groups) || (wayIn === "mcp" && published.needs_approval)) return [];
    return [{ id, slug, snapshot, tool: published.tool }];
  });
}
