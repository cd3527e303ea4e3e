import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, StartError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { openCluster, type Cluster } from "./cluster";
import { endLease, takeLease, urlOf, type Lease } from "./lease";
import { findPostmaster } from "./postmaster";
import { installedFolders, type Programs } from "./programs";

export interface LocalPostgres {
  url: string;
  programs: Programs;
  /** Stops PostgreSQL too, unless another process is using it. */
  close(): Promise<void>;
}

const REVIVAL_DELAY_MS = 1000;

/** Starts the private PostgreSQL of a data directory, or joins it if it is running. */
export async function openLocalPostgres(
  dataDir: string,
  programFolders?: string[],
): Promise<LocalPostgres> {
  if (process.platform === "win32") {
    throw new StartError("On Windows, set DATABASE_URL, or run Switchboard in WSL.");
  }
  const cluster = await openCluster(dataDir, programFolders ?? (await installedFolders()));
  const lease = await takeLease(cluster);
  const url = urlOf(cluster, lease.postmaster.port);
  return { url, programs: cluster.programs, close: keepAlive(cluster, lease) };
}

/** Brings PostgreSQL back on the same port whenever it dies. Returns the way to let it go. */
function keepAlive(cluster: Cluster, first: Lease): () => Promise<void> {
  const closing = new AbortController();
  let current: Promise<Lease | null> = Promise.resolve(watch(first));

  function watch(lease: Lease): Lease {
    lease.client.once("end", () => {
      if (!closing.signal.aborted) current = revive();
    });
    return lease;
  }

  async function revive(): Promise<Lease | null> {
    log().warn("The local PostgreSQL went away. Starting it again.");
    for (;;) {
      await sleep(REVIVAL_DELAY_MS, null, { signal: closing.signal }).catch(() => {});
      if (closing.signal.aborted) return null;
      try {
        return watch(await takeLease(cluster, first.postmaster.port));
      } catch (error) {
        log().error(messageOf(error));
      }
    }
  }

  return async () => {
    if (closing.signal.aborted) return;
    closing.abort();
    const lease = await current;
    try {
      if (lease) return await endLease(lease);
    } catch (error) {
      log().debug(`The lease on the local PostgreSQL was lost: ${messageOf(error)}`);
    }
    // PostgreSQL survives the crash of one of its processes, but drops every connection.
    if (findPostmaster(cluster)) await endLease(await takeLease(cluster));
  };
}
