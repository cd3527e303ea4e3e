// What a database must offer. Each fault stops the start with one line.
import type { ClientBase } from "pg";
import { StartError } from "@/lib/core/errors";

/** SQL_ASCII stores bytes as they come, so it loses nothing either. */
const LOSSLESS_ENCODINGS = ["UTF8", "SQL_ASCII"];

/** So that three processes fit the 100 connections that PostgreSQL allows by default. */
const MOST_CONNECTIONS = 30;
const FEWEST_CONNECTIONS = 15;
/** One shows that the process lives, and one asks after a connection that has gone quiet. */
const UNPOOLED_CONNECTIONS = 2;

const CONNECTION_LIMIT = `
  SELECT name, most FROM pg_roles, pg_database, LATERAL (VALUES
    ('the CONNECTION LIMIT of its role', CASE WHEN NOT rolsuper THEN rolconnlimit END),
    ('its CONNECTION LIMIT', CASE WHEN NOT rolsuper THEN datconnlimit END),
    ('max_connections', current_setting('max_connections')::int
                        - current_setting('superuser_reserved_connections')::int)
  ) limits (name, most)
  WHERE rolname = session_user AND datname = current_database() AND most >= 0
  ORDER BY most LIMIT 1`;

export async function checkEncoding(client: ClientBase): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>("SHOW server_encoding");
  const encoding = rows[0]?.server_encoding ?? "";
  if (!LOSSLESS_ENCODINGS.includes(encoding)) {
    throw new StartError(`The database of DATABASE_URL is in ${encoding}. It must be in UTF8.`);
  }
}

/** A pooler in transaction mode gives one client several sessions, or two clients the same. */
export async function checkSessions(one: ClientBase, other: ClientBase): Promise<void> {
  const sessions: unknown[] = [];
  for (const client of [one, one, other, one])
    sessions.push((await client.query("SELECT pg_backend_pid() AS pid")).rows[0].pid);
  const [first, again, others, last] = sessions;
  if (first === again && first === last && first !== others) return;
  throw new StartError(
    "DATABASE_URL leads to a pooler in transaction mode, which loses the locks and notifications " +
      "that Switchboard needs. Connect directly, or through a pooler in session mode.",
  );
}

/** The connections that this process may keep in its pools. */
export async function pooledConnections(client: ClientBase): Promise<number> {
  const { rows } = await client.query<{ name: string; most: number }>(CONNECTION_LIMIT);
  const { name, most = MOST_CONNECTIONS } = rows[0] ?? {};
  if (most >= FEWEST_CONNECTIONS) return Math.min(most, MOST_CONNECTIONS) - UNPOOLED_CONNECTIONS;
  throw new StartError(
    `The database of DATABASE_URL allows ${most} connections, and Switchboard needs at least ` +
      `${FEWEST_CONNECTIONS}. Raise ${name}.`,
  );
}
