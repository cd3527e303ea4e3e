import type { Actor } from "@/lib/access/actor";
import { authorizeProject, type Role } from "@/lib/access/authorize";
import { prisma } from "@/lib/db/client";

export interface MemberView {
  user_id: string;
  name: string;
  email: string;
  role: Role;
}

export async function listMembers(actor: Actor, projectId: string): Promise<MemberView[]> {
  await authorizeProject(actor, projectId, "builder");
  const members = await prisma().member.findMany({
    where: { projectId },
    select: { role: true, user: { select: { id: true, name: true, email: true } } },
    orderBy: { user: { name: "asc" } },
  });
  return members.map(({ role, user: { id, name, email } }) => ({ user_id: id, name, email, role }));
}
