// What the database holds, asked of PostgreSQL itself so that no table can be forgotten.
import type { ClientBase } from "pg";
import { CHECKPOINT_SCHEMA } from "./checkpoint-schema";
import type { Relation } from "./manifest";

export interface StoredRelation extends Relation {
  /** Quoted, for a statement. */
  identifier: string;
  columns: string[];
}

/** A condition on a column that holds a schema's oid. */
export const IN_OUR_SCHEMAS = `IN (
  SELECT oid FROM pg_namespace WHERE nspname IN (current_schema(), '${CHECKPOINT_SCHEMA}'))`;

const RELATIONS = `
  SELECT CASE WHEN nspname = current_schema() THEN 'main' ELSE 'dbos' END AS schema, relname AS name,
    format('%I.%I', nspname, relname) AS identifier,
    ARRAY(SELECT attname::text FROM pg_attribute
          WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
          ORDER BY attnum) AS columns
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind = $1 AND relnamespace ${IN_OUR_SCHEMAS}
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype = 'e')
  ORDER BY 1 DESC, 2`;

export async function listTables(client: ClientBase): Promise<StoredRelation[]> {
  return (await client.query<StoredRelation>(RELATIONS, ["r"])).rows;
}

export async function listSequences(client: ClientBase): Promise<StoredRelation[]> {
  return (await client.query<StoredRelation>(RELATIONS, ["S"])).rows;
}

export function isInstance(tables: Relation[]): boolean {
  const names = tables.map(({ name }) => name);
  return names.includes("_prisma_migrations") && names.includes("instance_facts");
}

export function identifiers(relations: StoredRelation[]): string {
  return relations.map(({ identifier }) => identifier).join(", ");
}

/** The table and columns of a COPY. Naming the columns makes their order in the table irrelevant. */
export function copyTarget(client: ClientBase, table: StoredRelation, columns: string[]): string {
  return `${table.identifier} (${columns.map((name) => client.escapeIdentifier(name)).join(", ")})`;
}

/** Makes values read the same on any server, and lifts the time limits that a long COPY would meet. */
export async function prepareSession(client: ClientBase): Promise<void> {
  await client.query(`
    SET client_encoding = 'UTF8'; SET DateStyle = 'ISO'; SET IntervalStyle = 'postgres';
    SET TimeZone = 'UTC'; SET extra_float_digits = 3; SET bytea_output = 'hex'; SET row_security = off;
    SELECT set_config(name, '0', false) FROM pg_settings
    WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')`);
}
