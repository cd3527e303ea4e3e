import type { UserActor } from "@/lib/platform/access/actor";
import { askToSignIn, vouchedFor } from "@/lib/platform/access/vouched";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import type { Sender } from "./channel";

export async function findActors(where: Prisma.UserWhereInput, take = 1): Promise<UserActor[]> {
  const select = { id: true, name: true, email: true, instanceAdmin: true };
  const users = await prisma().user.findMany({
    where: { AND: [where, vouchedFor()] },
    select,
    orderBy: { id: "asc" },
    take,
  });
  return users.map((user) => ({ kind: "user", ...user }));
}

/** Asked anew for each message and press, so whoever leaves the project is at once unknown. */
export async function findMember(
  projectId: string,
  sender: Sender | null,
): Promise<UserActor | undefined> {
  if (!sender) return undefined;
  const belongs = [{ instanceAdmin: true }, { memberships: { some: { projectId } } }];
  return (await findActors({ email: sender.email.toLowerCase(), OR: belongs }))[0];
}

export function wordsForStranger(sender: Sender | null): string {
  if (!sender)
    return "I can only answer people of this workspace who have a confirmed email address.";
  const otherwise = settings().oidc ? " If that does not help, ask an admin for access." : "";
  return `I do not know you. ${askToSignIn(sender.email)}${otherwise}`;
}
