// The way in that needs neither a password nor the provider. Only the command line makes one.
import { MINUTE_MS } from "@/lib/core/deadline";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { hashToken, newToken } from "./tokens";

export const LINK_MINUTES = 15;

const identifier = "sign-in link";

export async function createSignInLink(userId: string): Promise<string> {
  const token = newToken();
  const now = new Date();
  await prisma().verification.deleteMany({
    where: { identifier, OR: [{ value: userId }, { expiresAt: { lte: now } }] },
  });
  const expiresAt = new Date(now.getTime() + LINK_MINUTES * MINUTE_MS);
  await prisma().verification.create({
    data: { id: hashToken(token), identifier, value: userId, expiresAt },
  });
  return `${settings().url}/sign-in/${token}`;
}

/** The id of the user whom it signs in. Null if it was used, has expired or was never given out. */
export async function redeemSignInLink(token: string): Promise<string | null> {
  const where = { id: hashToken(token), identifier, expiresAt: { gt: new Date() } };
  const link = await prisma().verification.findFirst({ where });
  const { count } = await prisma().verification.deleteMany({ where });
  return link && count === 1 ? link.value : null;
}
