import { readdir, realpath } from "node:fs/promises";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import type { Account } from "./account";
import { embeddedFolder } from "./embedded";
import { probe } from "./probe";

export interface Programs {
  /** Holds `initdb` and `postgres`. */
  folder: string;
  major: number;
  embedded: boolean;
}

const OLDEST_MAJOR = 15;

/** Where packages put one folder for each version: Debian, Red Hat, Homebrew, Postgres.app. */
const VERSIONED_FOLDERS: [parent: string, name: RegExp][] = [
  ["/usr/lib/postgresql", /^\d+$/],
  ["/usr", /^pgsql-\d+$/],
  ["/opt/homebrew/opt", /^postgresql(@\d+)?$/],
  ["/usr/local/opt", /^postgresql(@\d+)?$/],
  ["/Applications/Postgres.app/Contents/Versions", /^\d+$/],
];

/** Every folder that may hold PostgreSQL's programs, the preferred one first. */
export async function installedFolders(): Promise<string[]> {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  for (const [parent, pattern] of VERSIONED_FOLDERS) {
    const names = (await readdir(parent).catch(() => [])).filter((name) => pattern.test(name));
    names.sort((left, right) => right.localeCompare(left, "en", { numeric: true }));
    folders.push(...names.map((name) => path.join(parent, name, "bin")));
  }
  return folders;
}

/** `major` is the version that made the database, or null if there is no database yet. */
export async function findPrograms(
  folders: string[],
  major: number | null,
  account: Account | null,
): Promise<Programs> {
  const others = new Set<number>();
  for await (const programs of candidates(folders, account)) {
    if (major === null ? programs.major >= OLDEST_MAJOR : programs.major === major) return programs;
    others.add(programs.major);
  }
  const found = others.size > 0 ? `only ${[...others].join(" and ")} was found` : "none was found";
  throw new StartError(
    major === null
      ? `Switchboard needs PostgreSQL ${OLDEST_MAJOR} or newer, and ${found}. Install it, or set DATABASE_URL.`
      : `The database in SWITCHBOARD_DATA_DIR was made by PostgreSQL ${major}, and ${found}. Install PostgreSQL ${major}.`,
  );
}

async function* candidates(folders: string[], account: Account | null): AsyncGenerator<Programs> {
  for (const folder of folders) {
    const programs = await inspect(folder, account);
    if (programs) yield { ...programs, embedded: false };
  }
  const folder = await embeddedFolder(account);
  const programs = folder && (await inspect(folder, account));
  if (programs) yield { ...programs, embedded: true };
}

/** Null unless the account can run the programs there. */
async function inspect(
  candidate: string,
  account: Account | null,
): Promise<Omit<Programs, "embedded"> | null> {
  const initdb = await realpath(path.join(candidate, "initdb")).catch(() => null);
  if (!initdb) return null;
  const folder = path.dirname(initdb);
  const version = await probe(path.join(folder, "postgres"), ["--version"], account);
  const major = version?.match(/\(PostgreSQL\) (\d+)/)?.[1];
  return major ? { folder, major: Number(major) } : null;
}
