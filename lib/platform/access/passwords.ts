import { hashPassword, verifyPassword } from "better-auth/crypto";
import { RequestError } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import { replacePassword } from "./accounts";
import type { UserActor } from "./actor";
import { accountLimit, attempt, forgetAttempts } from "./attempts";

export async function changePassword(
  user: UserActor,
  current: string,
  next: string,
): Promise<void> {
  await attempt([accountLimit(user.email, "signed in")], async () => {
    const where = { userId: user.id, providerId: "credential" };
    const hash = (await prisma().account.findFirst({ where }))?.password;
    if (hash && (await verifyPassword({ hash, password: current }))) return;
    const message = "That is not your current password.";
    throw new RequestError(403, "wrong_password", message, [
      { code: "wrong_password", message, node_id: null, path: "current_password" },
    ]);
  });
  await replacePassword(user.id, await hashPassword(next));
}

/** It asks for no proof: its caller holds the database or a mailed link. Lets the account sign in at once. */
export async function resetPassword(
  { id, email }: { id: string; email: string },
  password: string,
): Promise<void> {
  await replacePassword(id, await hashPassword(password));
  await forgetAttempts(email);
}
