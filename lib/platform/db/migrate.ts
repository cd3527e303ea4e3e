import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { ClientBase } from "pg";
import { messageOf, StartError } from "@/lib/core/errors";
import { packageRoot } from "@/lib/platform/settings/package-root";

export interface Migration {
  name: string;
  sql: string;
}

// The lock and the table are Prisma's own, so that its command line can work on the same database.
export const MIGRATION_LOCK = 72707369;
export const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export async function readMigrations(
  folder: string = path.join(packageRoot(), "prisma", "migrations"),
): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const sql = await readFile(path.join(folder, name, "migration.sql"), "utf8");
      // A checkout with CRLF line ends must give the same checksums.
      return { name, sql: sql.replaceAll("\r\n", "\n") };
    }),
  );
}

/** Applies the migrations that the database lacks, each in one transaction. */
export async function migrate(client: ClientBase, migrations: Migration[]): Promise<void> {
  await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
  try {
    await client.query(HISTORY_TABLE);
    for (const migration of await pending(client, migrations)) await apply(client, migration);
  } finally {
    await client.query("SELECT pg_advisory_unlock($1)", [MIGRATION_LOCK]);
  }
}

export async function appliedMigrations(
  client: ClientBase,
): Promise<{ name: string; checksum: string }[]> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  return rows;
}

async function pending(client: ClientBase, migrations: Migration[]): Promise<Migration[]> {
  const applied = await appliedMigrations(client);
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new StartError(
        `The database is newer than this program: it has the migration ${name}. Upgrade Switchboard.`,
      );
    }
    if (checksumOf(known) !== checksum) {
      throw new StartError(
        `The migration ${name} has changed since it was applied to this database. ` +
          "Restore the migration, or use a new database or SWITCHBOARD_DATA_DIR.",
      );
    }
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

async function apply(client: ClientBase, migration: Migration): Promise<void> {
  await client.query("BEGIN");
  try {
    await runMigration(client, migration);
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw new StartError(
      `The migration ${migration.name} failed and was rolled back: ${messageOf(error)}.`,
    );
  }
}

/** Runs it and notes it in the history, within the caller's transaction. */
export async function runMigration(client: ClientBase, migration: Migration): Promise<void> {
  await client.query(migration.sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksumOf(migration), migration.name],
  );
}

export function checksumOf(migration: Migration): string {
  return createHash("sha256").update(migration.sql).digest("hex");
}
