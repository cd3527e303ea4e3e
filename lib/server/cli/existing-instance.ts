import { existsSync } from "node:fs";
import { StartError } from "@/lib/core/errors";
import { readSettings, type Configuration } from "@/lib/platform/settings/read-settings";

/** For a command that must not make a new instance where there is none. */
export function readExistingSettings(): Configuration {
  const configured = readSettings();
  if (configured.databaseUrl || existsSync(configured.dataDir)) return configured;
  throw new StartError(
    `There is no instance in ${configured.dataDir}. Set SWITCHBOARD_DATA_DIR or DATABASE_URL as the server has it.`,
  );
}
