import { Readable } from "node:stream";
import type { ClientBase } from "pg";
import { to as copyTo } from "pg-copy-streams";
import { StartError } from "@/lib/core/errors";
import { appliedMigrations, MIGRATION_LOCK } from "@/lib/platform/db/migrate";
import { storedFingerprint } from "@/lib/platform/db/secret-fingerprint";
import product from "@/package.json";
import {
  copyTarget,
  identifiers,
  isInstance,
  listSequences,
  listTables,
  prepareSession,
  type StoredRelation,
} from "./catalog";
import { readCheckpointVersion } from "./checkpoint-schema";
import {
  entryOf,
  FORMAT,
  FORMAT_VERSION,
  MANIFEST_ENTRY,
  SECRET_ENTRY,
  type Manifest,
} from "./manifest";
import type { AddEntry } from "./write-archive";

/** Adds the database as of one moment. `secretFor` gives the secret to store with it, if any. */
export async function dump(
  client: ClientBase,
  add: AddEntry,
  secretFor: (fingerprint: string | null) => Promise<string | null>,
): Promise<Manifest> {
  const tables = await beginSnapshot(client);
  const fingerprint = await storedFingerprint(client);
  const secret = await secretFor(fingerprint);
  const { rows } = await client.query<{ server_version: string }>("SHOW server_version");
  const manifest: Manifest = {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    created_at: new Date().toISOString(),
    switchboard_version: product.version,
    postgres_version: rows[0]?.server_version.split(" ")[0] ?? "",
    migrations: await appliedMigrations(client),
    dbos_version: await readCheckpointVersion(client),
    secret_fingerprint: fingerprint,
    has_secret: secret !== null,
    tables: [],
    sequences: await readSequences(client),
  };
  for (const table of tables) manifest.tables.push(await dumpTable(client, table, add));
  await client.query("COMMIT");
  if (secret !== null) await add(SECRET_ENTRY, Readable.from(`${secret}\n`));
  await add(MANIFEST_ENTRY, Readable.from(`${JSON.stringify(manifest, null, 2)}\n`));
  return manifest;
}

/** No migration runs until the tables are locked against one. Reads and writes go on. */
async function beginSnapshot(client: ClientBase): Promise<StoredRelation[]> {
  await prepareSession(client);
  await client.query("SELECT pg_advisory_lock_shared($1)", [MIGRATION_LOCK]);
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const tables = await listTables(client);
  if (!isInstance(tables)) throw new StartError("The database holds no Switchboard instance.");
  await client.query(`LOCK TABLE ${identifiers(tables)} IN ACCESS SHARE MODE`);
  await client.query("SELECT pg_advisory_unlock_shared($1)", [MIGRATION_LOCK]);
  return tables;
}

/** Sequences are outside the snapshot. Read after it began, each is past every number in it. */
async function readSequences(client: ClientBase): Promise<Manifest["sequences"]> {
  const sequences: Manifest["sequences"] = [];
  for (const { schema, name, identifier } of await listSequences(client)) {
    const { rows } = await client.query<{ last_value: string; is_called: boolean }>(
      `SELECT last_value::text, is_called FROM ${identifier}`,
    );
    sequences.push(...rows.map((position) => ({ schema, name, ...position })));
  }
  return sequences;
}

async function dumpTable(
  client: ClientBase,
  table: StoredRelation,
  add: AddEntry,
): Promise<Manifest["tables"][number]> {
  const { schema, name, columns } = table;
  const copy = client.query(copyTo(`COPY ${copyTarget(client, table, columns)} TO STDOUT`));
  // A COPY that was given up still hears of the end of its connection.
  copy.on("error", () => {});
  const sha256 = await add(entryOf(table), copy);
  return { schema, name, columns, rows: copy.rowCount, sha256 };
}
