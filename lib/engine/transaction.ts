import type { PoolClient } from "pg";
import { database } from "@/lib/db/client";
import { throughOutage, UNLESS_FROZEN } from "@/lib/db/outage";

/** Runs `work` in one transaction, and again from its top if the database was out of reach. */
export function inTransaction<Result>(
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  return throughOutage(async () => {
    const client = await database().pool.connect();
    try {
      await client.query(`BEGIN; ${UNLESS_FROZEN}`);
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
