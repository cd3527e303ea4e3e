import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, statSync } from "node:fs";
import {
  chmod,
  chown,
  lchown,
  mkdir,
  readdir,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import { keptRandomText } from "@/lib/platform/settings/private-file";
import { processExists } from "@/lib/platform/settings/processes";
import { findAccount, type Account } from "./account";
import { wasInterrupted } from "./probe";
import { findPrograms, type Programs } from "./programs";

/** The files of a local PostgreSQL, and what is needed to run a server on them. */
export interface Cluster {
  /** Holds `data/`, `password` and `log`. */
  folder: string;
  password: string;
  programs: Programs;
  account: Account | null;
}

export const DATABASE_USER = "switchboard";

/** So that `lower()` and ILIKE know more than ASCII. The first that the machine has is used. */
const CHARACTER_LOCALES = ["C.UTF-8", "en_US.UTF-8", "C"];

export async function openCluster(dataDir: string, programFolders: string[]): Promise<Cluster> {
  const folder = path.join(dataDir, "postgres");
  const data = path.join(folder, "data");
  const exists = existsSync(data);
  const account = await findAccount();
  const programs = await findPrograms(programFolders, exists ? majorOf(data) : null, account);

  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (account) await chmod(folder, 0o711);
  const password = await keptRandomText(path.join(folder, "password"));
  const cluster = { folder, password, programs, account };
  if (!exists) await initialise(cluster);
  // A copy or a restore may have opened it up, which PostgreSQL refuses.
  await chmod(data, 0o700);
  return { ...cluster, account: account && (await claim(data, account)) };
}

function majorOf(data: string): number {
  return Number(readFileSync(path.join(data, "PG_VERSION"), "utf8"));
}

/** The owner of the files stays their owner, whichever users the machine has gained since. */
async function claim(data: string, account: Account): Promise<Account> {
  const { uid, gid } = await stat(data);
  if (uid !== 0) return { uid, gid };
  for (const entry of [...(await readdir(data, { recursive: true })), "."]) {
    await lchown(path.join(data, entry), account.uid, account.gid);
  }
  return account;
}

/** Builds the cluster under another name, so that `data/` is either whole or absent. */
async function initialise(cluster: Cluster): Promise<void> {
  await removeAbandoned(cluster.folder);
  const name = `new-${process.pid}-${process.hrtime.bigint()}`;
  const staging = path.join(cluster.folder, name);
  const data = path.join(cluster.folder, "data");
  try {
    await mkdir(staging, { mode: 0o700 });
    await writeFile(path.join(staging, "password"), cluster.password, { mode: 0o600 });
    if (cluster.account) {
      await chown(path.join(staging, "password"), cluster.account.uid, cluster.account.gid);
      await chown(staging, cluster.account.uid, cluster.account.gid);
    }
    await runInitdb(cluster, name);
    await rename(path.join(staging, "data"), data);
  } catch (error) {
    if (!existsSync(data)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = /^new-(\d+)-/.exec(name)?.[1];
    if (!pid || processExists(Number(pid))) continue;
    // Its initdb may still be writing. What is left takes room and does no other harm.
    await rm(path.join(folder, name), { recursive: true, maxRetries: 5 }).catch(() => {});
  }
}

async function runInitdb(cluster: Cluster, staging: string): Promise<void> {
  let complaint = "";
  for (const locale of CHARACTER_LOCALES) {
    const { child, lastComplaint } = launch(cluster, "initdb", [
      `--pgdata=${pathForPostgres(cluster, `${staging}/data`)}`,
      `--pwfile=${pathForPostgres(cluster, `${staging}/password`)}`,
      `--username=${DATABASE_USER}`,
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      "--locale=C",
      `--lc-ctype=${locale}`,
      "--no-instructions",
    ]);
    const [code, signal] = await once(child, "exit");
    if (code === 0) return;
    if (wasInterrupted(signal)) return runInitdb(cluster, staging);
    complaint = lastComplaint();
    if (!complaint.includes("locale")) break;
  }
  throw new StartError(`PostgreSQL could not make a database in ${cluster.folder}: ${complaint}`);
}

/**
 * Under root, PostgreSQL's user may be unable to enter the folders above its own, such as root's
 * home. So it inherits its folder already open, as descriptor 3, and goes in through that.
 */
export function pathForPostgres(cluster: Cluster, name: string): string {
  const inherited = cluster.account && process.platform === "linux";
  return path.join(inherited ? "/proc/self/fd/3" : cluster.folder, name);
}

export interface Launched {
  child: ChildProcess;
  lastComplaint: () => string;
}

/** In a process group of its own: Ctrl-C must not stop the database before those who use it. */
export function launch(cluster: Cluster, program: string, options: string[]): Launched {
  const logFile = path.join(cluster.folder, "log");
  const output = openSync(logFile, "a", 0o600);
  const folder = openSync(cluster.folder, "r");
  const start = statSync(logFile).size;
  try {
    const child = spawn(path.join(cluster.programs.folder, program), options, {
      ...cluster.account,
      cwd: "/",
      detached: true,
      // Nothing of ours: neither secrets, nor PG variables that are meant for another server.
      env: { LC_ALL: "C", PATH: "/usr/bin:/bin" } as unknown as NodeJS.ProcessEnv,
      stdio: ["ignore", output, output, folder],
    });
    return { child, lastComplaint: () => complaintIn(logFile, start) };
  } finally {
    closeSync(output);
    closeSync(folder);
  }
}

function complaintIn(logFile: string, start: number): string {
  const text = readFileSync(logFile).subarray(start).toString();
  const complaint = [...text.matchAll(/(?:FATAL|PANIC|error):? +(.+)/g)].at(-1)?.[1];
  return `${complaint ?? "it gave no reason"} (see ${logFile}).`;
}
