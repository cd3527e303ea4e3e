// Fills a database with copies of one real run. The tables and columns are read from the catalog, so
// that the copies follow the schema, DBOS's too.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { query } from "@/test/query";

interface Column {
  name: string;
  type: string;
}

interface Table {
  name: string;
  /** The column that holds the id of a row's run, or of its step. */
  owner: string;
  columns: Column[];
}

const TABLES = `
  SELECT owner.attrelid::regclass::text AS name, owner.attname AS owner,
         json_agg(json_build_object('name', quote_ident(a.attname),
                                    'type', format_type(a.atttypid, a.atttypmod))) AS columns
  FROM pg_attribute owner
  JOIN pg_class c ON c.oid = owner.attrelid AND c.relkind = 'r'
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  WHERE a.attgenerated = '' AND a.attidentity = ''
    AND (owner.attname IN ('execution_id', 'workflow_uuid')
         OR owner.attname = 'id' AND c.relname = 'executions')
  GROUP BY 1, 2`;

const IDS = `
  WITH runs AS (SELECT id FROM executions WHERE root_id = $1)
  SELECT id FROM runs
  UNION SELECT id FROM steps WHERE execution_id IN (SELECT id FROM runs)
  UNION SELECT id FROM spans WHERE execution_id IN (SELECT id FROM runs)`;

const SECONDS_APART = 20;
/** Stands for the first eight digits of an id, which each copy has of its own. */
const GAP = "<copy>";
/** An odd factor gives each `n` other digits, and scatters them as real ids are. */
const DIGITS = "lpad(to_hex(n * 2654435761 % 4294967296), 8, '0')";

function mayHoldIds({ type }: Column): boolean {
  return /^(text|json|uuid|character)/.test(type);
}

function valueInCopy(column: Column): string {
  const { name, type } = column;
  if (mayHoldIds(column)) return `replace(original.${name}, '${GAP}', copy.digits)::${type}`;
  if (type.startsWith("timestamp")) return `original.${name} - copy.age * interval '1 second'`;
  const isTime = type === "bigint" && /(_at|_epoch_ms)$/.test(name);
  return isTime ? `original.${name} - copy.age * 1000` : `original.${name}`;
}

function copying({ name, owner, columns }: Table, ids: string[]): string {
  const anyId = `[0-9a-f]{8}(${ids.map((id) => id.slice(8)).join("|")})`;
  const withGaps = columns.map((column) =>
    mayHoldIds(column)
      ? `regexp_replace(${column.name}::text, '${anyId}', '${GAP}\\1', 'g') AS ${column.name}`
      : column.name,
  );
  return `
    WITH original AS MATERIALIZED (SELECT ${withGaps.join()} FROM ${name} WHERE ${owner} = ANY($1)),
         copy AS MATERIALIZED (SELECT n * ${SECONDS_APART} AS age, ${DIGITS} AS digits
                               FROM generate_series($2::bigint, 1, -1) n)
    INSERT INTO ${name} (${columns.map((column) => column.name).join()})
    SELECT value.* FROM copy, LATERAL (SELECT ${columns.map(valueInCopy).join()} FROM original OFFSET 0) value`;
}

/** Leaves PostgreSQL no work from the copying to do during a measurement. */
async function settle(url: string): Promise<void> {
  await query(url, "VACUUM (FREEZE, ANALYZE)");
  const vacuuming = "SELECT FROM pg_stat_activity WHERE backend_type = 'autovacuum worker'";
  while ((await query(url, vacuuming)).length > 0) await sleep(250);
  await query(url, "CHECKPOINT");
}

/** Copies a run with its children, and every row of any table that belongs to them. */
export async function copyRun(url: string, runId: string, copies: number): Promise<void> {
  const started = performance.now();
  const copied: string[] = [];
  const client = new pg.Client(url);
  await client.connect();
  try {
    // Foreign keys are not checked, so the tables may come in any order.
    await client.query("SET session_replication_role = replica");
    const ids = (await client.query<{ id: string }>(IDS, [runId])).rows.map(({ id }) => id);
    for (const table of (await client.query<Table>(TABLES)).rows) {
      const { rowCount } = await client.query(copying(table, ids), [ids, copies]);
      if (rowCount) copied.push(`${rowCount} ${table.name}`);
    }
  } finally {
    // This also reports the new rows to the statistics now, before the vacuum resets them.
    await client.end();
  }
  await settle(url);
  const seconds = (performance.now() - started) / 1000;
  console.error(`Stored in ${seconds.toFixed(0)} s: ${copied.join(", ")}`);
}
