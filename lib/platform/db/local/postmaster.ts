import { readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commandLineOf, processExists } from "@/lib/platform/settings/processes";
import { launch, pathForPostgres, type Cluster, type Launched } from "./cluster";

/** PostgreSQL's main process, as its lock file describes it. */
export interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

const NAME_OPTION = "--cluster_name=switchboard-";
const STOP_TIMEOUT_MS = 30_000;

function lockFile(cluster: Cluster): string {
  return path.join(cluster.folder, "data", "postmaster.pid");
}

/** Marks the command line of this folder's server. A copy of the folder gets another mark. */
function nameOption(cluster: Cluster): string {
  const { dev, ino } = statSync(path.join(cluster.folder, "data"), { bigint: true });
  return `${NAME_OPTION}${dev}-${ino}`;
}

function readLock(cluster: Cluster): Postmaster | null {
  try {
    const lines = readFileSync(lockFile(cluster), "utf8").split("\n");
    return { pid: Number(lines[0]), port: Number(lines[3]), ready: lines[7]?.trim() === "ready" };
  } catch {
    return null;
  }
}

/** The server that is running on these files, whichever process started it. */
export function findPostmaster(cluster: Cluster): Postmaster | null {
  const lock = readLock(cluster);
  if (!lock) return null;
  return commandLineOf(lock.pid).split(" ").includes(nameOption(cluster)) ? lock : null;
}

export function startPostmaster(cluster: Cluster, port: number): Launched {
  removeFalseLock(cluster);
  return launch(cluster, "postgres", [
    "-D",
    pathForPostgres(cluster, "data"),
    nameOption(cluster),
    `--port=${port}`,
    "--listen_addresses=127.0.0.1",
    "--unix_socket_directories=",
    "--max_connections=200",
    "--fsync=on",
    // Compiling a query loads LLVM into its process, and takes longer than ours do.
    "--jit=off",
    "--max_logical_replication_workers=0",
    "--timezone=UTC",
    "--log_checkpoints=off",
    // A failed statement can hold users' data.
    "--log_min_error_statement=panic",
  ]);
}

/**
 * PostgreSQL clears the lock of a process that is gone, but believes any process with that id: a
 * zombie in a container with no init, or a stranger after a reboot. Its shared memory still keeps a
 * new server away from the live children of an old one.
 */
function removeFalseLock(cluster: Cluster): void {
  const lock = readLock(cluster);
  if (!lock || !processExists(lock.pid)) return;
  const words = commandLineOf(lock.pid).split(" ");
  const mark = words.find((word) => word.startsWith(NAME_OPTION));
  const startedByHand = !mark && words.some((word) => /(^|\/)(postgres|postmaster)$/.test(word));
  if (startedByHand || mark === nameOption(cluster)) return;
  if (readLock(cluster)?.pid === lock.pid) rmSync(lockFile(cluster), { force: true });
}

export async function stopPostmaster({ pid }: Postmaster): Promise<void> {
  // PostgreSQL's "fast" shutdown, then its "immediate" one. Neither loses a committed write.
  for (const signal of ["SIGINT", "SIGQUIT"] as const) {
    if (processExists(pid)) process.kill(pid, signal);
    const deadline = Date.now() + STOP_TIMEOUT_MS;
    while (Date.now() < deadline) {
      if (commandLineOf(pid) === "") return;
      await sleep(20);
    }
  }
}
