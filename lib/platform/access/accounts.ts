import { randomUUID } from "node:crypto";
import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import { closedObject, plainText } from "@/lib/core/parse";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Account } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import type { UserActor } from "./actor";

export const PASSWORD_LENGTH = { min: 8, max: 128 };

/** The `providerId` of an account's tie to the provider of single sign-on. */
export const OIDC = "oidc";

export const emailSchema = plainText(254)
  .trim()
  .toLowerCase()
  .pipe(z.email("must be an address such as you@example.com"));

export const passwordSchema = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max);

export const newAccountSchema = closedObject({
  name: plainText(100).trim().min(1),
  email: emailSchema,
  password: passwordSchema,
});

export interface NewUser {
  name: string;
  email: string;
  passwordHash: string;
}

export async function hasAccounts(): Promise<boolean> {
  return (await prisma().user.findFirst({ select: { id: true } })) !== null;
}

export async function usesPassword(userId: string): Promise<boolean> {
  if (!settings().oidc) return true;
  const where = { userId, providerId: "credential" };
  return settings().passwords && (await prisma().account.count({ where })) > 0;
}

export function alreadySetUp(): RequestError {
  return new RequestError(409, "already_set_up", "This instance already has its admin.");
}

/** Makes the instance admin, unless there is an account already. */
export async function createFirstAdmin(user: NewUser): Promise<void> {
  await prisma().$transaction(async (transaction) => {
    // Of two that race, in any processes, the second waits here and then sees the first.
    await transaction.$executeRaw`LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE`;
    if ((await transaction.user.count()) > 0) throw alreadySetUp();
    await createAccount(transaction, user, true);
  });
}

export async function createAccount(
  transaction: Transaction,
  { name, email, passwordHash }: NewUser,
  instanceAdmin = false,
): Promise<UserActor> {
  const id = randomUUID();
  const account = passwordAccount(id, passwordHash);
  await transaction.user.create({
    data: { id, name, email, instanceAdmin, accounts: { create: account } },
  });
  return { kind: "user", id, name, email, instanceAdmin };
}

/** The shape in which better-auth looks for a password. */
function passwordAccount(
  accountId: string,
  password: string,
): Pick<Account, "id" | "providerId" | "accountId" | "password"> {
  return { id: randomUUID(), providerId: "credential", accountId, password };
}

/** Ends all of the account's sessions too: whoever knew the old password may hold one. */
export async function replacePassword(userId: string, passwordHash: string): Promise<void> {
  await prisma().$transaction([
    // It locks the user, so that two at once cannot leave two passwords.
    prisma().user.update({ where: { id: userId }, data: { updatedAt: new Date() } }),
    prisma().account.deleteMany({ where: { userId, providerId: "credential" } }),
    prisma().account.create({ data: { userId, ...passwordAccount(userId, passwordHash) } }),
    prisma().session.deleteMany({ where: { userId } }),
  ]);
}
