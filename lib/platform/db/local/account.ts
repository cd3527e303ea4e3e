import { StartError } from "@/lib/core/errors";
import { probe } from "./probe";

export interface Account {
  uid: number;
  gid: number;
}

/** The user that PostgreSQL runs as, since it refuses root. Null when this process is not root. */
export async function findAccount(names = ["postgres", "nobody"]): Promise<Account | null> {
  if (process.getuid?.() !== 0) return null;
  for (const name of names) {
    const [uid, gid] = await Promise.all([idOf("-u", name), idOf("-g", name)]);
    if (uid && gid) return { uid, gid };
  }
  throw new StartError(
    `PostgreSQL cannot run as root, and there is no user named ${names.join(" or ")}. ` +
      "Start as another user, or set DATABASE_URL.",
  );
}

async function idOf(kind: "-u" | "-g", name: string): Promise<number> {
  return Number(await probe("/usr/bin/id", [kind, name]));
}
