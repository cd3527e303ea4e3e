import { createHmac } from "node:crypto";
import type { ClientBase } from "pg";
import { prisma } from "./client";

const FACT = "secret_fingerprint";

/** The first secret to meet a database is its secret: another could not read its credentials. */
export async function secretMatchesDatabase(secret: string): Promise<boolean> {
  const value = fingerprintOf(secret);
  await prisma().instanceFact.createMany({ data: { key: FACT, value }, skipDuplicates: true });
  const stored = await prisma().instanceFact.findUniqueOrThrow({ where: { key: FACT } });
  return stored.value === value;
}

export function fingerprintOf(secret: string): string {
  return createHmac("sha256", secret).update(FACT).digest("hex");
}

/** Null if no secret has met the database yet. */
export async function storedFingerprint(client: ClientBase): Promise<string | null> {
  const { rows } = await client.query<{ value: string }>(
    "SELECT value FROM instance_facts WHERE key = $1",
    [FACT],
  );
  return rows[0]?.value ?? null;
}
