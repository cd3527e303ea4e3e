import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { readSettings, type Configuration } from "@/lib/platform/settings/read-settings";
import { HOLD_NOTICE } from "@/lib/projects/hold";
import { backUp, type BackupOptions } from "@/lib/server/backup/backup";
import type { Manifest } from "@/lib/server/backup/manifest";
import { restore, type RestoreOptions } from "@/lib/server/backup/restore";
import { printable } from "./printable";
import { stopSignal } from "./stop-signal";

export async function backUpInstance(options: BackupOptions): Promise<void> {
  const manifest = await backUp(configure(), { ...options, signal: stopSignal() });
  console.log(`Wrote ${contentsOf(manifest)} to ${options.file}, which only you may read.`);
  console.log(
    manifest.has_secret
      ? "It holds the secret, so whoever gets the file can decrypt every stored credential."
      : "It does not hold the secret. Keep that too: the file cannot be restored without it.",
  );
}

export async function restoreInstance(options: RestoreOptions): Promise<void> {
  const signal = stopSignal();
  const { manifest, migrated, skipped } = await restore(configure(), { ...options, signal });
  console.log(`Restored ${contentsOf(manifest)}, as of ${printable(manifest.created_at)}.`);
  if (migrated.length > 0) console.log(`Applied the later migrations ${migrated.join(", ")}.`);
  if (skipped.length > 0) console.log(`Left out, as not Switchboard's: ${skipped.join(", ")}.`);
  if (!options.resume) console.log(HOLD_NOTICE);
}

function configure(): Configuration {
  const configured = readSettings();
  setLog(createLog(configured.logLevel));
  return configured;
}

function contentsOf({ tables }: Manifest): string {
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return `${rows.toLocaleString("en")} rows of ${tables.length} tables`;
}
