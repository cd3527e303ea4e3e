import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { messageOf, StartError } from "@/lib/core/errors";
import { freePort } from "@/lib/platform/settings/free-port";
import { DATABASE_USER, type Cluster, type Launched } from "./cluster";
import { findPostmaster, startPostmaster, stopPostmaster, type Postmaster } from "./postmaster";
import { wasInterrupted } from "./probe";

/**
 * One process's claim on the server: a connection that holds a shared advisory lock. It ends with
 * the process, however that dies. Whoever can take the lock alone is the last one out.
 */
export interface Lease {
  client: pg.Client;
  postmaster: Postmaster;
}

const IN_USE_LOCK = 1;
const DATABASE_NAME = "switchboard";
const POLL_MS = 25;

/** How long a failure that usually passes is tried again. A server's own recovery has no limit. */
const PATIENCE_MS = 20_000;
const PASSING_FAILURE = /lock file|shared memory block|could not create any TCP/;

export function urlOf(cluster: Cluster, port: number, database = DATABASE_NAME): string {
  const password = encodeURIComponent(cluster.password);
  return `postgresql://${DATABASE_USER}:${password}@127.0.0.1:${port}/${database}?sslmode=disable`;
}

/** Joins the server that is running on the cluster, or starts one: on `port`, if one is given. */
export async function takeLease(cluster: Cluster, port?: number): Promise<Lease> {
  let deadline = Date.now() + PATIENCE_MS;
  let launched: Launched | undefined;
  for (;;) {
    const postmaster = findPostmaster(cluster);
    if (!postmaster) {
      launched = startPostmaster(cluster, port ?? (await freePort()));
      const complaint = await untilReady(cluster, launched);
      if (complaint && (Date.now() > deadline || !PASSING_FAILURE.test(complaint))) {
        throw new StartError(`The local PostgreSQL did not start: ${complaint}`);
      }
      if (complaint) await sleep(200);
    } else if (postmaster.ready) {
      try {
        return { client: await connect(cluster, postmaster), postmaster };
      } catch (error) {
        if (isWrongPassword(error) || Date.now() > deadline) {
          if (launched?.child.pid === postmaster.pid) await stopPostmaster(postmaster);
          throw new StartError(
            `Cannot use the database in ${cluster.folder}: ${messageOf(error)}.`,
          );
        }
        await sleep(POLL_MS);
      }
    } else {
      await sleep(POLL_MS);
      deadline = Date.now() + PATIENCE_MS;
    }
  }
}

/** Why the server failed to start. Null once it is ready, or if it was merely stopped. */
async function untilReady(cluster: Cluster, launched: Launched): Promise<string | null> {
  const { child } = launched;
  let failure: string | undefined;
  child.once("error", (error) => (failure = `${error.message}.`));
  child.unref();
  while (child.exitCode === null && child.signalCode === null) {
    const postmaster = findPostmaster(cluster);
    if (postmaster?.ready && postmaster.pid === child.pid) return null;
    await sleep(POLL_MS);
  }
  // A clean exit means that another process came and went, and was the last one out.
  if (child.exitCode === 0 || wasInterrupted(child.signalCode)) return null;
  return failure ?? launched.lastComplaint();
}

async function connect(cluster: Cluster, postmaster: Postmaster): Promise<pg.Client> {
  const client = new pg.Client({
    connectionString: urlOf(cluster, postmaster.port, "postgres"),
    connectionTimeoutMillis: PATIENCE_MS,
  });
  client.on("error", () => {});
  try {
    await client.connect();
    await client.query("SELECT pg_advisory_lock_shared($1)", [IN_USE_LOCK]);
    // The lock also comes free when its last holder is cut off by the shutdown that it asked for.
    if (!findPostmaster(cluster)?.ready) throw new Error("the server is stopping");
    const found = await client.query("SELECT FROM pg_database WHERE datname = $1", [DATABASE_NAME]);
    if (found.rowCount === 0) await client.query(`CREATE DATABASE ${DATABASE_NAME}`);
    return client;
  } catch (error) {
    await client.end();
    throw error;
  }
}

function isWrongPassword(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === "28P01";
}

/** Stops the server, unless another process holds a lease on it. */
export async function endLease({ client, postmaster }: Lease): Promise<void> {
  try {
    // In this order, of two that leave together at least one finds itself alone.
    await client.query("SELECT pg_advisory_unlock_shared($1)", [IN_USE_LOCK]);
    const { rows } = await client.query<{ alone: boolean }>(
      "SELECT pg_try_advisory_lock($1) AS alone",
      [IN_USE_LOCK],
    );
    if (rows[0]?.alone) await stopPostmaster(postmaster);
  } finally {
    await client.end();
  }
}
