import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { RunUser } from "@/lib/core/run";
import { subjectFor } from "@/lib/platform/access/run-access";
import { prisma } from "@/lib/platform/db/client";

/** Somebody within one project. They need not be a member any longer, nor have left anything. */
export interface Person extends Pick<RunUser, "kind" | "id" | "email"> {
  projectId: string;
  name: string;
  subject: string;
}

const idSchema = closedObject({ user_id: plainText(200).min(1) });

/** A member comes with the external user whose id is their email, as they are in an embedded chat until they join. */
export async function findIdentities(
  projectId: string,
  userId: string,
  wanted: RunUser["kind"] | undefined,
): Promise<[Person, ...Person[]]> {
  const { user_id: id } = parseRequest(idSchema, { user_id: userId });
  const known = (kind: RunUser["kind"], id: string): Person => ({
    ...{ projectId, kind, id, name: id, email: null },
    subject: subjectFor(projectId, { kind, id }),
  });
  const account = wanted === "external" ? null : await findAccount(projectId, id);
  if (!account) return [known(wanted ?? "external", id)];
  return [{ ...known("member", id), ...account }, known("external", account.email.toLowerCase())];
}

/** Only of somebody who is or was in the project, as its admin may learn nothing of anybody else. */
async function findAccount(
  projectId: string,
  id: string,
): Promise<{ name: string; email: string } | null> {
  const joined = { projectId, action: { startsWith: "member." }, subjectId: id };
  const wasHere = await prisma().auditEntry.findFirst({ where: joined });
  const isHere = { OR: [{ instanceAdmin: true }, { memberships: { some: { projectId } } }] };
  const where = { id, ...(!wasHere && isHere) };
  return prisma().user.findFirst({ where, select: { name: true, email: true } });
}
