import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { readMigrations } from "@/lib/platform/db/migrate";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { diffSchemas } from "./schema-diff";

const USAGE = "npm run migration -- <name>  writes the next migration, such as add_tasks";

const FOLDER = "prisma/migrations";

/** The schema as of the last migration: what the next one starts from. */
const SNAPSHOT = path.join(FOLDER, "schema.snapshot");

async function diff(from: string, to: string): Promise<string | null> {
  setLog(createLog("warn"));
  const dataDir = await mkdtemp(path.join(tmpdir(), "switchboard-migration-"));
  const postgres = await openLocalPostgres(dataDir);
  try {
    return await diffSchemas(from, to, postgres.url);
  } finally {
    await postgres.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}

async function writeMigration(name: string): Promise<void> {
  const schema = await readFile("prisma/schema.prisma", "utf8");
  const sql = await diff(await readFile(SNAPSHOT, "utf8"), schema);
  if (sql === null) return console.log("The migrations already match the schema.");
  const file = path.join(FOLDER, name, "migration.sql");
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, `${sql.trimEnd()}\n`);
  await writeFile(SNAPSHOT, schema);
  console.log(`Wrote ${file}.`);
}

const { positionals } = parseArgs({ allowPositionals: true });
const count = (await readMigrations(FOLDER)).length;
const name = positionals.join("_");

if (/^\w+$/.test(name)) {
  const number = String(count + 1).padStart(4, "0");
  await writeMigration(`${number}_${name}`);
} else {
  console.error(USAGE);
  process.exitCode = 1;
}
