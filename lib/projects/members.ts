import type { Actor } from "@/lib/access/actor";
import { authorizeProject, type Role } from "@/lib/access/authorize";
import { prisma } from "@/lib/db/client";

export interface MemberView {
  user_id: string;
  name: string;
  email: string;
  role: Role;
}

/** Everybody who can open the project. An instance admin is an admin of each. */
export async function listMembers(actor: Actor, projectId: string): Promise<MemberView[]> {
  await authorizeProject(actor, projectId, "builder");
  const users = await prisma().user.findMany({
    where: { OR: [{ instanceAdmin: true }, { memberships: { some: { projectId } } }] },
    include: { memberships: { where: { projectId } } },
    orderBy: { name: "asc" },
  });
  return users.map(({ id, name, email, instanceAdmin, memberships: [member] }) => ({
    user_id: id,
    name,
    email,
    role: member && !instanceAdmin ? member.role : "admin",
  }));
}
