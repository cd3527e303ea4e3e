import { isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";

/** The origins that may frame a workflow's chat. Anybody may know them: the browser enforces it. */
export async function framingOrigins(projectId: unknown, workflowId: unknown): Promise<string[]> {
  if (!isPossibleId(projectId) || !isPossibleId(workflowId)) return [];
  const where = { workflowId, workflow: { projectId } };
  return (await prisma().embed.findFirst({ where, select: { origins: true } }))?.origins ?? [];
}
