// A link is signed together with the password that it replaces, so it works once and nothing is stored.
import { randomUUID } from "node:crypto";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf, RequestError } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import { sendProductMail, sendsMail } from "@/lib/platform/mail/product-mail";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { addressLimit, countAttempt } from "./attempts";
import { isSameSecret, secretFor } from "./secrets";
import { hashToken } from "./tokens";

const LIFETIME_MS = 60 * MINUTE_MS;
const MAILS_TO_AN_ADDRESS = { most: 3, seconds: 15 * 60 };

interface Holder {
  id: string;
  email: string;
}

/** Answers alike, and as soon, whether or not the account exists. */
export async function requestPasswordReset(email: string, headers: Headers): Promise<void> {
  if (!sendsMail()) {
    const message = "This instance sends no mail. Whoever runs it can reset your password.";
    throw new RequestError(409, "no_mail", message);
  }
  await countAttempt(addressLimit(headers));
  await countAttempt({ key: `reset ${hashToken(email)}`, ...MAILS_TO_AN_ADDRESS });
  mailLink(email).catch((error: unknown) =>
    log().warn(`A link to reset a password could not be mailed: ${messageOf(error)}`),
  );
}

async function mailLink(email: string): Promise<void> {
  const user = await prisma().user.findUnique({ where: { email } });
  const token = user && (await tokenFor(user.id, Date.now() + LIFETIME_MS));
  if (!token) return;
  const url = `${settings().url}/reset-password/${token}`;
  await sendProductMail({
    id: randomUUID(),
    to: [email],
    subject: "Reset your Switchboard password",
    body: [
      `Open this link to choose a new password:\n\n${url}\n\nIt works once, within an hour. If you did not ask for it, ignore this mail: your password stays as it is.`,
    ],
  });
}

/** Null for an account that has no password. */
async function tokenFor(userId: string, expires: number): Promise<string | null> {
  const account = await prisma().account.findFirst({ where: { userId, providerId: "credential" } });
  if (!account?.password) return null;
  const claim = `${userId}_${expires}`;
  return `${claim}_${secretFor(`password reset ${claim} ${account.password}`)}`;
}

/** Whose password the link resets. Null if it was used, has expired or was never given out. */
export async function holderOfResetLink(token: string): Promise<Holder | null> {
  const [, id, expires] = /^([\w-]{1,64})_(\d{13})_[\da-f]{64}$/.exec(token) ?? [];
  const expected = id && Number(expires) > Date.now() && (await tokenFor(id, Number(expires)));
  if (!expected || !isSameSecret(token, expected)) return null;
  return prisma().user.findUnique({ where: { id }, select: { id: true, email: true } });
}
