import type { Actor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";

/** The instance fact that holds the example project's id, also after it was deleted. */
export const EXAMPLE_FACT = "example_project_id";

/** Where a new admin lands: the example project's front door, while it is there. */
export async function findFrontDoor(
  actor: Actor,
): Promise<{ project_id: string; workflow_id: string } | null> {
  if (!actor.instanceAdmin) return null;
  const fact = await prisma().instanceFact.findUnique({ where: { key: EXAMPLE_FACT } });
  if (!fact) return null;
  const workflow = await prisma().workflow.findFirst({
    where: { projectId: fact.value, slug: "front-door", publishedVersion: { not: null } },
    select: { id: true },
  });
  return workflow && { project_id: fact.value, workflow_id: workflow.id };
}
