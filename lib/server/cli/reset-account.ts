import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { StartError } from "@/lib/core/errors";
import { OIDC, PASSWORD_LENGTH, passwordSchema } from "@/lib/platform/access/accounts";
import { resetPassword } from "@/lib/platform/access/passwords";
import { createSignInLink, LINK_MINUTES } from "@/lib/platform/access/sign-in-link";
import { prisma } from "@/lib/platform/db/client";
import { openPlatform } from "@/lib/server/runtime/platform";
import { readExistingSettings } from "./existing-instance";

export interface ResetOptions {
  stdin?: boolean;
}

/** Goes straight to the database, so it does not matter whether a server is up. */
export async function resetAccount(
  email: string | undefined,
  options: ResetOptions,
): Promise<void> {
  const configured = readExistingSettings();
  const password = options.stdin ? await readPassword() : randomBytes(12).toString("hex");
  const platform = await openPlatform(configured);
  try {
    const user = await findUser(email);
    await resetPassword(user, password);
    console.error(`${user.email} is signed out everywhere, and has a new password.`);
    // Their next single sign-on ties it again, to whoever then has the address at the provider.
    await prisma().account.deleteMany({ where: { userId: user.id, providerId: OIDC } });
    if (!configured.passwords)
      console.error('Passwords are switched off. To get in, run "switchboard sign-in-link".');
    if (!options.stdin) console.log(password);
  } finally {
    await platform.close();
  }
}

export async function printSignInLink(email: string | undefined): Promise<void> {
  const platform = await openPlatform(readExistingSettings());
  try {
    const user = await findUser(email);
    console.error(
      `This link signs in ${user.email}. It works once, within ${LINK_MINUTES} minutes.`,
    );
    console.log(await createSignInLink(user.id));
  } finally {
    await platform.close();
  }
}

async function findUser(email: string | undefined): Promise<{ id: string; email: string }> {
  const admin = await prisma().user.findFirst({ where: { instanceAdmin: true } });
  if (!admin) throw new StartError("This instance has no accounts yet. Its first visit makes one.");
  if (email === undefined) return admin;
  const user = await prisma().user.findUnique({ where: { email: email.trim().toLowerCase() } });
  if (user) return user;
  throw new StartError(`No account has the email ${email}. The instance admin is ${admin.email}.`);
}

async function readPassword(): Promise<string> {
  const terminal = process.stdin.isTTY === true;
  // At a terminal, what is typed is echoed to `output`.
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal });
  if (terminal) process.stderr.write("New password: ");
  const password = await new Promise<string>((resolve) => {
    lines.once("line", resolve).once("close", () => resolve(""));
  });
  lines.close();
  if (terminal) process.stderr.write("\n");
  if (passwordSchema.safeParse(password).success) return password;
  const { min, max } = PASSWORD_LENGTH;
  throw new StartError(`The password must be from ${min} to ${max} characters long.`);
}
