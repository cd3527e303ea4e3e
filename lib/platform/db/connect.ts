import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { messageOf, StartError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { setDatabase } from "./client";
import { PrismaClient } from "./generated/client";
import { migrate, readMigrations } from "./migrate";

/** With the engine's own, three processes fit the 100 connections that PostgreSQL allows by default. */
const POOL_SIZE = 16;
const FIRST_CONNECTION_TIMEOUT_MS = 10_000;

/** SQL_ASCII stores bytes as they come, so it loses nothing either. */
const LOSSLESS_ENCODINGS = ["UTF8", "SQL_ASCII"];

/** Migrates the database and makes it the one behind `database()` and `prisma()`. */
export async function connectDatabase(url: string): Promise<{ close(): Promise<void> }> {
  await withConnection(url, async (client) => migrate(client, await readMigrations()));
  const pool = createPool(url);
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  setDatabase({ url, prisma, pool });
  return {
    close: async () => {
      await prisma.$disconnect();
      await pool.end();
    },
  };
}

function createPool(url: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    keepAlive: true,
    // Prisma's adapter writes and reads timestamps as if the session were in UTC.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  pool.on("error", (error) => log().warn(`Lost an idle database connection: ${error.message}`));
  // The pool does not listen to a client that is lent out. Its borrower's next query fails instead.
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/** Lends one connection, with no migration. Closing it rolls back whatever `work` left open. */
export async function withConnection<Result>(
  url: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: FIRST_CONNECTION_TIMEOUT_MS,
    });
    client.on("error", () => {});
    await client.connect();
    await checkEncoding(client);
    return await work(client);
  } catch (error) {
    if (error instanceof StartError) throw error;
    const place = client ? ` at ${client.host}:${client.port}` : "";
    throw new StartError(`Cannot use the database${place} (DATABASE_URL): ${causeOf(error)}.`);
  } finally {
    await client?.end();
  }
}

async function checkEncoding(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>("SHOW server_encoding");
  const encoding = rows[0]?.server_encoding ?? "";
  if (!LOSSLESS_ENCODINGS.includes(encoding)) {
    throw new StartError(`The database of DATABASE_URL is in ${encoding}. It must be in UTF8.`);
  }
}

/** A host with several addresses fails with one error for each, and no message of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}
