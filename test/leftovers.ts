import { readFileSync } from "node:fs";
import path from "node:path";
import { commandLineOf } from "@/lib/platform/settings/processes";

/** The id of the PostgreSQL that is running in a data directory, or null. */
export function postgresPidIn(dataDir: string): number | null {
  try {
    const pid = parseInt(readFileSync(path.join(dataDir, "postgres/data/postmaster.pid"), "utf8"));
    return commandLineOf(pid).includes("--cluster_name=switchboard-") ? pid : null;
  } catch {
    return null;
  }
}

/** Ends a PostgreSQL that outlived a killed test. Synchronous, so that it can run at exit. */
export function stopPostgresIn(dataDir: string): void {
  const pid = postgresPidIn(dataDir);
  if (pid) process.kill(pid, "SIGQUIT");
}
