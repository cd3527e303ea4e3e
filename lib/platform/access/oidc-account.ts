// Which account an identity opens.
import { randomUUID } from "node:crypto";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { User } from "@/lib/platform/db/generated/client";
import { hasAccounts, OIDC } from "./accounts";
import type { UserActor } from "./actor";
import type { Identity } from "./oidc-identity";
import { SignOnRefusal } from "./sign-on-refusals";

/** Brings somebody's memberships in line with every project's rules. */
export type ApplyRules = (
  transaction: Transaction,
  user: UserActor,
  identity: Identity,
) => Promise<void>;

/** Puts sign-ins and changes to rules in order, until the transaction ends. Take it before any user's lock. */
export async function lockSignOn(transaction: Transaction): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('sign-on', 0))`;
}

/** A transaction may wait for that lock, and a change to the rules may touch thousands of members. */
export const SIGN_ON_WAIT = { maxWait: 30_000, timeout: 120_000 };

export async function admitIdentity(identity: Identity, applyRules: ApplyRules): Promise<void> {
  // The first account would close the set-up page, and leave the instance without an admin.
  if (!(await hasAccounts())) throw new SignOnRefusal("not_set_up", "There is no admin yet.");
  await prisma().$transaction(async (transaction) => {
    await lockSignOn(transaction);
    const { id, name, email, instanceAdmin } = await accountFor(transaction, identity);
    await applyRules(transaction, { kind: "user", id, name, email, instanceAdmin }, identity);
  }, SIGN_ON_WAIT);
}

async function accountFor(transaction: Transaction, identity: Identity): Promise<User> {
  const { accountId, name, email } = identity;
  const tie = { providerId: OIDC, accountId };
  const known = await transaction.account.findFirst({ where: tie });
  const holder = await transaction.user.findUnique({
    where: { email },
    include: { accounts: true },
  });
  const profile = { name, email, emailVerified: true };
  if (known) {
    if (holder && holder.id !== known.userId) throw emailTaken(email);
    await transaction.account.update({ where: { id: known.id }, data: { updatedAt: new Date() } });
    return transaction.user.update({ where: { id: known.userId }, data: profile });
  }
  const accounts = { create: { id: randomUUID(), ...tie } };
  if (!holder) return transaction.user.create({ data: { id: randomUUID(), ...profile, accounts } });

  // An address that was handed on to a new employee must not open the last one's account.
  const issuer = accountId.slice(0, accountId.indexOf(" ") + 1);
  if (holder.accounts.some((account) => account.accountId.startsWith(issuer)))
    throw emailTaken(email);
  // Whoever joined under this address never proved that it was theirs, so their way in ends here.
  // The instance admin's password stays: it was chosen by whoever runs the instance.
  if (!holder.instanceAdmin) {
    await transaction.account.deleteMany({ where: { userId: holder.id } });
    await transaction.session.deleteMany({ where: { userId: holder.id } });
  }
  return transaction.user.update({ where: { id: holder.id }, data: { ...profile, accounts } });
}

function emailTaken(email: string): SignOnRefusal {
  const message = `The account of ${email} is not tied to the subject that signed in with that address. If both are one person who was made anew at the provider, "switchboard reset-password ${email}" unties it.`;
  return new SignOnRefusal("email_taken", message);
}
