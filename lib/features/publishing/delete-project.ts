import { engine } from "@/lib/engine/handle";
import { forgetLocalCopy } from "@/lib/files/stored/local-copy";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";

/** Deletes the project with its workflows, connections and runs. */
export async function deleteProject(actor: Actor, id: string): Promise<void> {
  await authorizeProject(actor, id, "admin");
  await engine().eraseProjectRuns(id);
  const files = await prisma().file.findMany({ where: { projectId: id }, select: { id: true } });
  await prisma().project.deleteMany({ where: { id } });
  for (const file of files) await forgetLocalCopy(file.id);
}
