import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { messageOf, StartError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { setDatabase } from "./client";
import { PrismaClient } from "./generated/client";
import { migrate, readMigrations } from "./migrate";
import { checkEncoding, checkSessions, pooledConnections } from "./suitability";
import { inTlsMode } from "./tls-mode";
import { createPool, WatchedClient } from "./watched-client";

/** The rest of the pooled connections are for checkpoints. */
const OWN_SHARE = 4 / 7;
/** The longest wait for a connection of the pool. A request then gets a 503, and a run asks again. */
const POOL_WAIT_MS = 30_000;

/** Migrates the database and makes it the one behind `database()` and `prisma()`. */
export async function connectDatabase(givenUrl: string): Promise<{ close(): Promise<void> }> {
  const { url, connections } = await withConnection(givenUrl, async (client, url) => {
    const connections = await pooledConnections(client);
    await withConnection(url, (other) => checkSessions(client, other));
    await migrate(client, await readMigrations());
    return { url, connections };
  });
  const max = Math.round(connections * OWN_SHARE);
  const pool = createPool(
    { connectionString: url, max, connectionTimeoutMillis: POOL_WAIT_MS, pipeline: true },
    // Prisma's adapter writes and reads timestamps as if the session were in UTC.
    "SET TIME ZONE 'UTC'",
  );
  pool.on("error", (error) => log().warn(`Lost an idle database connection: ${error.message}`));
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  setDatabase({ url, prisma, pool, checkpointConnections: connections - max });
  return {
    close: async () => {
      await prisma.$disconnect();
      await pool.end();
    },
  };
}

/**
 * Lends one connection, with no migration, and the address by which to make more like it. Closing it
 * rolls back whatever `work` left open.
 */
export async function withConnection<Result>(
  givenUrl: string,
  work: (client: pg.Client, url: string) => Promise<Result>,
): Promise<Result> {
  let client: WatchedClient | undefined;
  try {
    const opened = await inTlsMode(givenUrl, async (url) => {
      await client?.end();
      client = new WatchedClient({ connectionString: url });
      await client.connect();
      return { client, url };
    });
    await opened.client.open();
    await checkEncoding(opened.client);
    return await work(opened.client, opened.url);
  } catch (error) {
    if (error instanceof StartError) throw error;
    const place = client ? ` at ${client.host}:${client.port}` : "";
    throw new StartError(`Cannot use the database${place} (DATABASE_URL): ${causeOf(error)}.`);
  } finally {
    await client?.end();
  }
}

/** A host with several addresses fails with one error for each, and no message of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}
