import { createHmac } from "node:crypto";
import { prisma } from "./client";

const FACT = "secret_fingerprint";

/** The first secret to meet a database is its secret: another could not read its credentials. */
export async function secretMatchesDatabase(secret: string): Promise<boolean> {
  const value = createHmac("sha256", secret).update(FACT).digest("hex");
  await prisma().instanceFact.createMany({ data: { key: FACT, value }, skipDuplicates: true });
  const stored = await prisma().instanceFact.findUniqueOrThrow({ where: { key: FACT } });
  return stored.value === value;
}
