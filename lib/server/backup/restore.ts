import type { ClientBase } from "pg";
import { messageOf, StartError } from "@/lib/core/errors";
import {
  checksumOf,
  HISTORY_TABLE,
  readMigrations,
  runMigration,
  type Migration,
} from "@/lib/platform/db/migrate";
import type { Configuration } from "@/lib/platform/settings/read-settings";
import { holdInstance } from "@/lib/projects/hold";
import { prepareSession } from "./catalog";
import { buildCheckpointSchema, latestCheckpointVersion } from "./checkpoint-schema";
import { clearDatabase, refuseIfInUse } from "./clear";
import { load } from "./load";
import { newer, type Manifest } from "./manifest";
import { openArchive, type Archive } from "./read-archive";
import { installSecret, secretToInstall } from "./secret";
import { withDatabase } from "./with-database";

export interface RestoreOptions {
  file: string;
  replace?: boolean;
  /** Does not hold its triggers and unfinished runs. */
  resume?: boolean;
  signal?: AbortSignal;
  /** Those of this program, unless given. */
  migrations?: Migration[];
}

export interface Restored {
  manifest: Manifest;
  /** The migrations that came after the archive. */
  migrated: string[];
  /** Entries of tables that are not Switchboard's. */
  skipped: string[];
}

/** Builds the schema as the archive had it, loads it and migrates it, all in one transaction. */
export async function restore(
  configured: Configuration,
  options: RestoreOptions,
): Promise<Restored> {
  const migrations = options.migrations ?? (await readMigrations());
  const archive = await openArchive(options.file);
  try {
    const { manifest } = archive;
    const { earlier, later } = splitMigrations(archive, migrations);
    const secret = await secretToInstall(configured, archive);
    return await withDatabase(configured, options.signal, async (client) => {
      await prepareSession(client);
      await client.query("BEGIN");
      await clearDatabase(client, migrations, options.replace ?? false);
      await client.query(HISTORY_TABLE);
      await runMigrations(client, earlier);
      await buildCheckpointSchema(client, manifest.dbos_version);
      const skipped = await load(client, archive);
      await runMigrations(client, later);
      if (!options.resume) await holdInstance(client);
      // Again, for a process that was just starting when this began.
      await refuseIfInUse(client);
      const commit = (): Promise<unknown> => client.query("COMMIT");
      await (secret ? installSecret(configured.dataDir, secret, commit) : commit());
      return { manifest, migrated: later.map(({ name }) => name), skipped };
    });
  } finally {
    archive.close();
  }
}

/** Throws unless this program can build the schema that the archive had. */
function splitMigrations(
  { file, manifest }: Archive,
  migrations: Migration[],
): { earlier: Migration[]; later: Migration[] } {
  if (manifest.dbos_version > latestCheckpointVersion()) {
    throw newer(file, `its checkpoints have version ${manifest.dbos_version}`);
  }
  const earlier = manifest.migrations.map(({ name, checksum }) => {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) throw newer(file, `it has the migration ${name}`);
    if (checksumOf(known) === checksum) return known;
    throw new StartError(`The migration ${name} has changed since ${file} was made.`);
  });
  return { earlier, later: migrations.filter((migration) => !earlier.includes(migration)) };
}

async function runMigrations(client: ClientBase, migrations: Migration[]): Promise<void> {
  for (const migration of migrations) {
    await runMigration(client, migration).catch((error: unknown) => {
      throw new StartError(`The migration ${migration.name} failed: ${messageOf(error)}.`);
    });
  }
}
