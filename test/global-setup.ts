import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { connectDatabase } from "@/lib/db/connect";
import { openLocalPostgres } from "@/lib/db/local/local-postgres";
import { launchDurability, stopDurability } from "@/lib/engine/durability";
import { createLog } from "@/lib/settings/create-log";
import { setLog } from "@/lib/settings/log";
import { stopPostgresIn } from "./leftovers";
import { query } from "./query";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
    migratedTemplate: string;
  }
}

const TEMPLATE = "migrated";

/** One throw-away PostgreSQL for the whole run. Each test file makes its own database in it. */
export default async function setup(project: TestProject) {
  setLog(createLog("warn"));
  const dataDir = await mkdtemp(path.join(tmpdir(), "switchboard-vitest-"));
  // Vitest skips the teardown when it is interrupted.
  process.once("exit", () => stopPostgresIn(dataDir));
  const postgres = await openLocalPostgres(dataDir);
  await skipDiskWaits(postgres.url);
  await createTemplate(postgres.url);
  project.provide("postgresUrl", postgres.url);
  project.provide("migratedTemplate", TEMPLATE);
  return async () => {
    await postgres.close();
    await rm(dataDir, { recursive: true, force: true });
  };
}

/** These guard only against a crash of PostgreSQL itself, and a test of that starts its own. */
async function skipDiskWaits(server: string): Promise<void> {
  for (const setting of ["synchronous_commit", "full_page_writes"]) {
    await query(server, `ALTER SYSTEM SET ${setting} = off`);
  }
  await query(server, "SELECT pg_reload_conf()");
}

async function createTemplate(server: string): Promise<void> {
  await query(server, `CREATE DATABASE ${TEMPLATE}`);
  const url = new URL(server);
  url.pathname = TEMPLATE;
  await (await connectDatabase(url.href)).close();
  await launchDurability(url.href, TEMPLATE);
  await stopDurability();
}
