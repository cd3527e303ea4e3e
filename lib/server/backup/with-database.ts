import type { ClientBase } from "pg";
import { StartError } from "@/lib/core/errors";
import { withConnection } from "@/lib/platform/db/connect";
import type { Configuration } from "@/lib/platform/settings/read-settings";
import { openLocal } from "@/lib/server/runtime/platform";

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
