import { StepError } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import type { Credential as CredentialRow } from "@/lib/platform/db/generated/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { isSecretField, type Credential } from "./credential-schema";
import { decrypt, encrypt } from "./encryption";

type Columns = Pick<CredentialRow, "name" | "type" | "origins" | "secrets"> & { options: object };

export function columnsOf(credential: Credential, projectId: string): Columns {
  const { name, type, origins, ...fields } = credential;
  const entries = Object.entries(fields);
  const options = Object.fromEntries(entries.filter(([field]) => !isSecretField(field)));
  const secrets = JSON.stringify(
    Object.fromEntries(entries.filter(([field]) => isSecretField(field))),
  );
  return { name, type, origins, options, secrets: encrypt(secrets, projectId) };
}

export function credentialOf(row: CredentialRow): Credential {
  const { name, type, origins } = row;
  const secrets: object = JSON.parse(decrypt(row.secrets, row.projectId));
  return { name, type, origins, ...(row.options as object), ...secrets } as Credential;
}

/** Read for every call, so that a change or a deletion holds at once. `key` is an id or a name. */
export async function loadCredential(
  projectId: string,
  key: string,
): Promise<{ id: string; credential: Credential }> {
  const where = { projectId, OR: [{ id: key }, { name: key }] };
  const rows = await throughOutage(() => prisma().credential.findMany({ where }));
  const row = rows.find(({ id }) => id === key) ?? rows[0];
  if (!row) throw new StepError("unknown_credential", `This project has no credential "${key}".`);
  return { id: row.id, credential: credentialOf(row) };
}
