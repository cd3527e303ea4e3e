import { existsSync } from "node:fs";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import type { Configuration } from "@/lib/platform/settings/read-settings";
import { dump } from "./dump";
import type { Manifest } from "./manifest";
import { secretToStore } from "./secret";
import { withDatabase } from "./with-database";
import { checkDestination, writeArchive, type Destination } from "./write-archive";

export interface BackupOptions extends Destination {
  /** False leaves a generated secret out. */
  secret?: boolean;
  signal?: AbortSignal;
}

/** Changes nothing in the database, not even to migrate it. */
export async function backUp(configured: Configuration, options: BackupOptions): Promise<Manifest> {
  const { databaseUrl, dataDir } = configured;
  if (!databaseUrl && !existsSync(path.join(dataDir, "postgres"))) {
    throw new StartError(
      `There is no instance in ${dataDir}. Set SWITCHBOARD_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  checkDestination(options);
  return withDatabase(configured, options.signal, (client) =>
    writeArchive(options, (add) =>
      dump(client, add, async (fingerprint) => {
        const secret = await secretToStore(configured, fingerprint);
        return options.secret === false ? null : secret;
      }),
    ),
  );
}
