import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  DATABASE_USER,
  launch,
  openCluster,
  pathForPostgres,
} from "@/lib/platform/db/local/cluster";
import { urlOf } from "@/lib/platform/db/local/lease";
import { installedFolders } from "@/lib/platform/db/local/programs";
import { freePort } from "@/lib/platform/settings/free-port";
import { query } from "./query";

const OPTIONS = [
  // `leftovers.ts` knows a server by the start of this name.
  "--cluster_name=switchboard-tests",
  "--listen_addresses=127.0.0.1",
  "--unix_socket_directories=",
  "--max_connections=200",
  "--timezone=UTC",
  "--jit=off",
  "--autovacuum=off",
  // These guard only against a crash of PostgreSQL itself, and a test of that starts its own.
  "--fsync=off",
  "--synchronous_commit=off",
  "--full_page_writes=off",
];

/** Runs a data directory's PostgreSQL with no care for its data, and gives its address. */
export async function startSharedPostgres(dataDir: string): Promise<string> {
  const cluster = await openCluster(dataDir, await installedFolders());
  // SCRAM is slow by design, and tests open thousands of connections.
  writeFileSync(path.join(cluster.folder, "data/pg_hba.conf"), "host all all 127.0.0.1/32 md5\n");
  const port = await freePort();
  const words = ["-D", pathForPostgres(cluster, "data"), `--port=${port}`, ...OPTIONS];
  const { child, lastComplaint } = launch(cluster, "postgres", words);
  child.unref();

  const url = urlOf(cluster, port, "postgres");
  const deadline = Date.now() + 50_000;
  while (!(await query(url, "SELECT").catch(() => null))) {
    if (child.exitCode !== null || Date.now() > deadline)
      throw new Error(`The tests' PostgreSQL did not start: ${lastComplaint()}`);
    await sleep(25);
  }
  await query(
    url,
    `SET password_encryption = md5; ALTER ROLE ${DATABASE_USER} PASSWORD '${cluster.password}'`,
  );
  return url;
}
