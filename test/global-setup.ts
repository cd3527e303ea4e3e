import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { openLocalPostgres } from "@/lib/db/local/local-postgres";
import { createLog } from "@/lib/settings/create-log";
import { setLog } from "@/lib/settings/log";
import { stopPostgresIn } from "./leftovers";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** One throw-away PostgreSQL for the whole run. Each test file makes its own database in it. */
export default async function setup(project: TestProject) {
  setLog(createLog("warn"));
  const dataDir = await mkdtemp(path.join(tmpdir(), "switchboard-vitest-"));
  // Vitest skips the teardown when it is interrupted.
  process.once("exit", () => stopPostgresIn(dataDir));
  const postgres = await openLocalPostgres(dataDir);
  project.provide("postgresUrl", postgres.url);
  return async () => {
    await postgres.close();
    await rm(dataDir, { recursive: true, force: true });
  };
}
