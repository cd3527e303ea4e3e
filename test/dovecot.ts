import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { userInfo } from "node:os";
import { ImapFlow } from "imapflow";
import MailComposer from "nodemailer/lib/mail-composer";
import { freePort } from "@/lib/platform/settings/free-port";
import { serve, serverFolder, systemProgram } from "./system-server";

export const IMAP_PASSWORD = "imap-s3cret";

/** A real Dovecot 2.3 on loopback, on which any user name has a mailbox of its own. */
export async function startDovecot() {
  const program = systemProgram("dovecot", "dovecot-imapd");
  const folder = serverFolder();
  mkdirSync(`${folder}/mail`);
  chmodSync(`${folder}/mail`, 0o777);
  const port = await freePort();
  writeFileSync(`${folder}/dovecot.conf`, configOf(folder, port));
  const stop = await serve([program, "-F", "-c", `${folder}/dovecot.conf`], port, folder);
  return { stop, newMailbox: () => mailboxOf(randomUUID(), port) };
}

function mailboxOf(user: string, port: number) {
  async function use(work) {
    const auth = { user, pass: IMAP_PASSWORD };
    const client = new ImapFlow({ host: "127.0.0.1", port, secure: false, auth, logger: false });
    await client.connect();
    return work(client).finally(() => client.logout());
  }
  /** `mail` is as Nodemailer takes it. */
  async function deliver(mail, { folder = "INBOX", arrived = new Date() } = {}) {
    const composed = new MailComposer({
      from: "Ann <ann@example.com>",
      to: "in@example.com",
      ...mail,
    });
    const source = await composed.compile().build();
    await use((client) => client.append(folder, source, [], arrived));
  }
  return { url: `imap://${user}:${IMAP_PASSWORD}@127.0.0.1:${port}`, use, deliver };
}

function configOf(folder: string, port: number): string {
  // Under root it has accounts of its own, and gives mail to any other.
  const { uid, username } = userInfo();
  const owner = uid === 0 ? "nobody" : username;
  const group = execFileSync("id", ["-gn", owner]).toString().trim();
  const ownAccounts = `default_login_user = ${owner}\ndefault_internal_user = ${owner}\ndefault_internal_group = ${group}`;
  return `
${uid === 0 ? "" : ownAccounts}
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
first_valid_uid = 1
mail_fsync = never
mail_location = maildir:~/Maildir
passdb {
  driver = static
  args = password=${IMAP_PASSWORD}
}
userdb {
  driver = static
  args = uid=${owner} gid=${group} home=${folder}/mail/%u
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;
}
