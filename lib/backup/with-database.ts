import type { ClientBase } from "pg";
import { StartError } from "@/lib/contract/errors";
import { withConnection } from "@/lib/db/connect";
import { openLocal } from "@/lib/runtime/platform";
import type { Configuration } from "@/lib/settings/read-settings";

/** Lends a connection to the instance's database as it is. `signal` cuts the connection. */
export async function withDatabase<Result>(
  { databaseUrl, dataDir }: Configuration,
  signal: AbortSignal | undefined,
  work: (client: ClientBase) => Promise<Result>,
): Promise<Result> {
  const place = databaseUrl ? { url: databaseUrl, close: () => {} } : await openLocal(dataDir);
  try {
    return await withConnection(place.url, (client) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => void client.end());
      return work(client);
    });
  } catch (error) {
    throw signal?.aborted ? new StartError("Stopped before the end.") : error;
  } finally {
    await place.close();
  }
}
