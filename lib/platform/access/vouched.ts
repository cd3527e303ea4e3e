// Slack and an embedded chat name people by email, and never pass the provider.
import { MINUTE_MS } from "@/lib/core/deadline";
import { RequestError } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { OIDC } from "./accounts";

const DAYS = 30;

/**
 * The accounts that an email alone may stand for. Without this, somebody who has left a group would
 * keep it by never signing in again, and whoever claimed a colleague's address would get their chats.
 */
export function vouchedFor(): Prisma.UserWhereInput {
  if (!settings().oidc) return { OR: [{ instanceAdmin: true }, { emailVerified: true }] };
  const since = new Date(Date.now() - DAYS * 24 * 60 * MINUTE_MS);
  return {
    OR: [
      { instanceAdmin: true },
      { accounts: { some: { providerId: OIDC, updatedAt: { gt: since } } } },
      { emailVerified: true, accounts: { none: { providerId: OIDC } } },
    ],
  };
}

export async function requireVouched({ id, email }: { id: string; email: string }): Promise<void> {
  if (await prisma().user.count({ where: { id, ...vouchedFor() } })) return;
  throw new RequestError(403, "sign_in_needed", askToSignIn(email));
}

export function askToSignIn(email: string): string {
  if (!settings().oidc)
    return `Ask an admin for an invitation that names ${email}, accept it, and then try again. It confirms that the address is yours.`;
  return `Sign in at ${settings().url} as ${email}, with single sign-on, and then try again. That is needed once in ${DAYS} days.`;
}
