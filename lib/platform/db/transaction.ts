import type { PoolClient } from "pg";
import { database } from "./client";
import { IDLE_LIMIT, throughOutage } from "./outage";

// A wait for a lock is bounded too, or a frozen process's transactions would each hold it in turn.
const BEGIN = `BEGIN; ${IDLE_LIMIT}; SET LOCAL lock_timeout = '8s'`;

/** Runs `work` in one transaction, and again from its top if the database was out of reach. */
export function inTransaction<Result>(
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  return throughOutage(async () => {
    const client = await database().pool.connect();
    try {
      await client.query(BEGIN);
      const result = await work(client);
      await client.query("COMMIT");
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  });
}
