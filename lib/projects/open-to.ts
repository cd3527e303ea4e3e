// Which workflows somebody may use, and so know of.
import { isOpenTo } from "@/lib/core/groups";
import { embedOf, type Actor } from "@/lib/platform/access/actor";
import { userOf, type NamedUser } from "@/lib/platform/access/run-user";
import { prisma } from "@/lib/platform/db/client";
import { loadCatalog } from "./catalog";
import { loadSnapshot, loadSnapshots } from "./snapshots";

export function isKeptFrom(actor: Actor, workflowId: string): boolean {
  const embed = embedOf(actor);
  if (embed) return embed.workflowId !== workflowId;
  return actor.kind === "key" && actor.workflows?.includes(workflowId) === false;
}

/** Gives the test of whether the actor may start a workflow that is kept to some groups. */
export async function mayStart(
  actor: Actor,
  projectId: string,
  named?: NamedUser,
): Promise<(workflowId: string, groups: readonly string[]) => boolean> {
  const user = await userOf(actor, projectId, named);
  return (workflowId, groups) => !isKeptFrom(actor, workflowId) && isOpenTo(groups, user);
}

/** The ids of the published workflows, parted by whether the actor may start them. */
export async function partPublished(
  actor: Actor,
  projectId: string,
): Promise<{ open: string[]; closed: string[] }> {
  const { workflows } = await loadCatalog(projectId);
  const snapshots = await loadSnapshots(workflows.flatMap(({ snapshotId }) => snapshotId ?? []));
  const isOpen = await mayStart(actor, projectId);
  const parts = { open: [] as string[], closed: [] as string[] };
  for (const { id, snapshotId } of workflows) {
    const snapshot = snapshots.get(snapshotId ?? "");
    if (snapshot) parts[isOpen(id, snapshot.groups) ? "open" : "closed"].push(id);
  }
  return parts;
}

/** One that was unpublished keeps the groups of its last version, or that would give its name away. */
export async function groupsOf(workflow: {
  id: string;
  snapshotId: string | null;
}): Promise<string[]> {
  const latest = { where: { workflowId: workflow.id }, orderBy: { number: "desc" } } as const;
  const id = workflow.snapshotId ?? (await prisma().version.findFirst(latest))?.snapshotId;
  return id ? (await loadSnapshot(id)).groups : [];
}
