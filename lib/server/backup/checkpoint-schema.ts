// DBOS offers only to migrate to its latest version, outside any transaction. A restore needs an
// earlier version, inside one, so this runs DBOS's own statements. It is the only use of DBOS's internals.
import { allMigrations } from "@dbos-inc/dbos-sdk/internal/sysdb_migrations/internal/migrations";
import { getCurrentSysDBVersion } from "@dbos-inc/dbos-sdk/internal/sysdb_migrations/migration_runner";
import type { ClientBase } from "pg";

export const CHECKPOINT_SCHEMA = "dbos";

export function latestCheckpointVersion(): number {
  return allMigrations(CHECKPOINT_SCHEMA).length;
}

/** 0 if DBOS has never run on the database. */
export function readCheckpointVersion(client: ClientBase): Promise<number> {
  return getCurrentSysDBVersion(client, CHECKPOINT_SCHEMA);
}

/** Leaves every table empty, that of the version too. DBOS applies the rest when it is launched. */
export async function buildCheckpointSchema(client: ClientBase, version: number): Promise<void> {
  const migrations = allMigrations(CHECKPOINT_SCHEMA, { useListenNotify: false });
  for (const { pg = [] } of migrations.slice(0, version)) {
    for (const statement of pg) await client.query(statement.replace(/\bCONCURRENTLY\b/, ""));
  }
}
