// Makes room for a restore, or refuses to. All of it happens in the restore's transaction.
import pg, { type ClientBase } from "pg";
import { StartError } from "@/lib/core/errors";
import { PROCESS_LOCKS } from "@/lib/engine/cluster/presence";
import { appliedMigrations, MIGRATION_LOCK, type Migration } from "@/lib/platform/db/migrate";
import { identifiers, isInstance, listTables, type StoredRelation } from "./catalog";
import { CHECKPOINT_SCHEMA } from "./checkpoint-schema";

const LOCK_NOT_AVAILABLE = "55P03";
const MADE_TABLE = /(?:CREATE (?:UNLOGGED )?TABLE(?: IF NOT EXISTS)?|RENAME TO)\s+"?(\w+)/gi;

const PROCESSES = `
  SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = $1
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;

/** They are dropped one by one, as the schema itself may belong to another role. */
const OBJECTS = `
  SELECT format('DROP %s IF EXISTS %s CASCADE', object.type, object.identity) AS statement
  FROM pg_depend d, pg_identify_object(d.classid, d.objid, 0) object
  WHERE d.refclassid = 'pg_namespace'::regclass
    AND d.refobjid = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND object.type IN ('table', 'view', 'sequence', 'type', 'function', 'procedure')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = d.classid AND objid = d.objid AND deptype = 'e')`;

function inUse(): StartError {
  return new StartError(
    "The database is in use. Stop every Switchboard server, worker and command on it first.",
  );
}

export async function refuseIfInUse(client: ClientBase): Promise<void> {
  if ((await client.query(PROCESSES, [PROCESS_LOCKS])).rowCount) throw inUse();
}

/** A process that starts from now on waits for the end of the transaction. */
export async function clearDatabase(
  client: ClientBase,
  migrations: Migration[],
  replace: boolean,
): Promise<void> {
  const tryLock = "SELECT FROM pg_try_advisory_xact_lock($1) won WHERE won";
  if (!(await client.query(tryLock, [MIGRATION_LOCK])).rowCount) throw inUse();
  await refuseIfInUse(client);
  const tables = await listTables(client);
  if (tables.length === 0) return;

  const strangers = await findStrangers(client, tables, migrations);
  if (strangers.length > 0) {
    throw new StartError(
      `The database has tables that are not Switchboard's: ${identifiers(strangers.slice(0, 5))}. ` +
        "Restore into an empty one.",
    );
  }
  if (!replace) {
    throw new StartError(
      "The database already holds an instance. Add --replace to delete it and restore in its place.",
    );
  }
  await lockTables(client, tables);
  await client.query(`DROP SCHEMA IF EXISTS ${CHECKPOINT_SCHEMA} CASCADE`);
  const { rows } = await client.query<{ statement: string }>(OBJECTS);
  for (const { statement } of rows) await client.query(statement);
}

async function findStrangers(
  client: ClientBase,
  tables: StoredRelation[],
  migrations: Migration[],
): Promise<StoredRelation[]> {
  if (!isInstance(tables)) return tables;
  // Going back from a newer release: its tables cannot be told from anybody else's.
  const known = new Set(migrations.map(({ name }) => name));
  if ((await appliedMigrations(client)).some(({ name }) => !known.has(name))) return [];
  const made = migrations.flatMap(({ sql }) => [...sql.matchAll(MADE_TABLE)]);
  const ours = new Set(["_prisma_migrations", ...made.map(([, name]) => name)]);
  return tables.filter(({ schema, name }) => schema === "main" && !ours.has(name));
}

/** Waits long enough for autovacuum to give way, but not for a backup or an open transaction. */
async function lockTables(client: ClientBase, tables: StoredRelation[]): Promise<void> {
  try {
    await client.query(`SET LOCAL lock_timeout = '5s'; LOCK TABLE ${identifiers(tables)}`);
  } catch (error) {
    throw error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE ? inUse() : error;
  }
}
