import { finished } from "node:stream/promises";
import type { ClientBase } from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { messageOf, StartError } from "@/lib/core/errors";
import {
  copyTarget,
  identifiers,
  IN_OUR_SCHEMAS,
  listSequences,
  listTables,
  type StoredRelation,
} from "./catalog";
import { damaged, entryOf, isSameRelation } from "./manifest";
import type { Archive } from "./read-archive";

// Only a superuser may switch foreign keys off, but an owner may drop them and add them again.
const RULES = `
  SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS impose
  FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND connamespace ${IN_OUR_SCHEMAS}
  UNION ALL
  SELECT format('ALTER TABLE %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
    format('ALTER TABLE %s ENABLE TRIGGER %I', tgrelid::regclass, tgname)
  FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
  WHERE NOT tgisinternal AND tgenabled = 'O' AND relnamespace ${IN_OUR_SCHEMAS}`;

/**
 * Fills the schema that the archive was made from. Returns the entries that have no table in it:
 * somebody else kept those in the same database.
 */
export async function load(client: ClientBase, archive: Archive): Promise<string[]> {
  const tables = await listTables(client);
  const { rows: rules } = await client.query<{ lift: string; impose: string }>(RULES);
  for (const { lift } of rules) await client.query(lift);
  // Any rows that a migration put there are in the archive too.
  await client.query(`TRUNCATE ${identifiers(tables)}`);
  for (const table of tables) await loadTable(client, archive, table);
  for (const { impose } of rules) await client.query(impose);
  await setSequences(client, archive);
  await client.query(`ANALYZE ${identifiers(tables)}`);
  return archive.manifest.tables
    .filter((stored) => !tables.some((table) => isSameRelation(table, stored)))
    .map(entryOf);
}

async function loadTable(
  client: ClientBase,
  archive: Archive,
  table: StoredRelation,
): Promise<void> {
  const stored = archive.manifest.tables.find((it) => isSameRelation(it, table));
  if (!stored) throw damaged(archive.file, `it lacks ${entryOf(table)}`);
  const rows = await archive.read(entryOf(table));
  const target = copyTarget(client, table, stored.columns);
  const copy = client.query(copyFrom(`COPY ${target} FROM STDIN`));
  try {
    // Not a pipeline, which would destroy a failed COPY and so wait for a reply that never comes.
    await Promise.all([finished(rows), finished(rows.pipe(copy))]);
  } catch (error) {
    rows.destroy();
    throw new StartError(`Cannot load ${entryOf(table)}: ${messageOf(error)}.`);
  }
}

async function setSequences(client: ClientBase, { file, manifest }: Archive): Promise<void> {
  for (const sequence of await listSequences(client)) {
    const stored = manifest.sequences.find((it) => isSameRelation(it, sequence));
    if (!stored) throw damaged(file, `it lacks the sequence ${sequence.name}`);
    const values = [sequence.identifier, stored.last_value, stored.is_called];
    await client.query("SELECT setval($1, $2, $3)", values);
  }
}
