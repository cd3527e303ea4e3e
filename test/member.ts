import { randomUUID } from "node:crypto";
import type { UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";

/** A new account with the member role in the project. */
export async function member(project: { id: string }): Promise<UserActor> {
  const id = randomUUID();
  const user = { id, name: "Member", email: `${id}@example.test` };
  await prisma().user.create({
    data: {
      ...user,
      emailVerified: true,
      memberships: { create: { projectId: project.id, role: "member" } },
    },
  });
  return { ...user, kind: "user", instanceAdmin: false };
}
