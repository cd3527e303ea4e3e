// A database is of use only with the secret that encrypts its keys, so the two must travel together.
import { readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { StartError } from "@/lib/core/errors";
import { fingerprintOf } from "@/lib/platform/db/secret-fingerprint";
import { writePrivateFile } from "@/lib/platform/settings/private-file";
import type { Configuration } from "@/lib/platform/settings/read-settings";
import { inDataDir, wrongSecret } from "@/lib/server/runtime/platform";
import type { Archive } from "./read-archive";

function fileIn(dataDir: string): string {
  return path.join(dataDir, "secret");
}

/** The data directory's secret, if it is the one with this fingerprint. */
async function generatedSecret(
  dataDir: string,
  fingerprint: string | null,
): Promise<string | null> {
  const secret = (await readFile(fileIn(dataDir), "utf8").catch(() => "")).trim();
  return fingerprintOf(secret) === fingerprint ? secret : null;
}

/** Only a generated secret is stored: whoever sets their own keeps it somewhere already. */
export async function secretToStore(
  configured: Configuration,
  fingerprint: string | null,
): Promise<string | null> {
  const { secret, databaseUrl, dataDir } = configured;
  if (secret && fingerprint && fingerprintOf(secret) !== fingerprint) throw wrongSecret(configured);
  return secret || databaseUrl ? null : generatedSecret(dataDir, fingerprint);
}

/** The secret to put in the data directory, if any. Throws if the next start would lack the right one. */
export async function secretToInstall(
  { secret, databaseUrl, dataDir }: Configuration,
  archive: Archive,
): Promise<string | null> {
  const fingerprint = archive.manifest.secret_fingerprint;
  if (fingerprint === null || (secret && fingerprintOf(secret) === fingerprint)) return null;
  if (!secret && !databaseUrl) {
    if (await generatedSecret(dataDir, fingerprint)) return null;
    if (archive.secret) return archive.secret;
  }
  const fault = secret
    ? `SWITCHBOARD_SECRET is not the secret that ${archive.file} was made with.`
    : `Restoring ${archive.file} here needs SWITCHBOARD_SECRET.`;
  const remedy = archive.secret
    ? `Set it to the one in the archive, which this prints: unzip -p ${archive.file} secret`
    : "The archive does not hold the secret: set it to that of the instance that was backed up.";
  throw new StartError(`${fault} ${remedy}`);
}

/** The old secret goes only once its database has gone. A full disk shows before either does. */
export async function installSecret(
  dataDir: string,
  secret: string,
  commit: () => Promise<unknown>,
): Promise<void> {
  const staged = `${fileIn(dataDir)}.restored`;
  try {
    await inDataDir(dataDir, () => writePrivateFile(staged, `${secret}\n`));
    await commit();
    await inDataDir(dataDir, () => rename(staged, fileIn(dataDir)));
  } finally {
    await rm(staged, { force: true });
  }
}
