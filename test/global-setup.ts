import { writeFileSync } from "node:fs";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { EXAMPLE_FACT } from "@/lib/projects/example";
import { TEST_SECRET } from "./keys";
import { stopPostgresIn } from "./leftovers";
import { cleanUp, copyOfFolder, startServer, temporaryFolder } from "./process";
import { query } from "./query";
import { startSharedPostgres } from "./shared-postgres";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
    usedDataDir: string;
  }
}

/**
 * Makes one real first start, whose data directory and database the tests copy, and starts one
 * throw-away PostgreSQL for the whole run. Each test file makes its own database in it.
 */
export default async function setup(project: TestProject) {
  const used = temporaryFolder();
  writeFileSync(path.join(used, "secret"), `${TEST_SECRET}\n`, { mode: 0o600 });
  await (await startServer({ SWITCHBOARD_DATA_DIR: used })).kill();

  const shared = copyOfFolder(used);
  // Vitest skips the teardown when it is interrupted.
  process.once("exit", () => stopPostgresIn(shared));
  const postgresUrl = await startSharedPostgres(shared);
  await createTemplates(postgresUrl);
  project.provide("postgresUrl", postgresUrl);
  project.provide("usedDataDir", used);
  return cleanUp;
}

/** `with_example` has the example project and no other trace of the start. `migrated` has no rows of ours. */
async function createTemplates(server: string): Promise<void> {
  const at = (pathname: string): string => Object.assign(new URL(server), { pathname }).href;
  await query(server, "ALTER DATABASE switchboard RENAME TO with_example");
  await query(
    at("with_example"),
    `DELETE FROM executors; DELETE FROM instance_facts WHERE key <> '${EXAMPLE_FACT}'`,
  );
  await query(server, "CREATE DATABASE migrated TEMPLATE with_example");
  await query(at("migrated"), "TRUNCATE projects, instance_facts CASCADE");
}
