import { createHash, randomBytes } from "node:crypto";
import { decrypt, encrypt } from "@/lib/platform/egress/encryption";
import { settings } from "@/lib/platform/settings/settings";

export function hashOfToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

/** The columns of a new token: found by its hash, and kept encrypted to be shown again. */
export function newToken(workflowId: string): { token: string; tokenHash: string } {
  const token = randomBytes(24).toString("base64url");
  return { token: encrypt(token, workflowId), tokenHash: hashOfToken(token) };
}

export function addressOf(storedToken: string, workflowId: string): string {
  return `${settings().url}/api/hooks/${decrypt(storedToken, workflowId)}`;
}
