import { createHmac, timingSafeEqual } from "node:crypto";
import { failureOf, RequestError } from "@/lib/core/errors";
import type { Credential } from "@/lib/platform/egress/credential-schema";
import { loadCredential } from "@/lib/platform/egress/stored-credential";

/** Every service has a name of its own for it: X-Hub-Signature-256, X-Shopify-Hmac-Sha256, … */
export const SIGNATURE_HEADER = /signature|hmac/;

const HOW = "Send the HMAC-SHA256 of the raw body, as in X-Signature-256: sha256=<hex>.";

/** The digests that the headers claim, in hex or base64. Refuses a request that has none. */
export function claimedSignatures(headers: Headers): Buffer[] {
  const claimed = [...headers]
    .filter(([name]) => SIGNATURE_HEADER.test(name))
    .flatMap(([, value]) => value.split(/[\s,]+/))
    .map((text) => text.replace(/^(sha256|v1)=/i, ""))
    .flatMap((text) => {
      if (/^[\da-f]{64}$/i.test(text)) return [Buffer.from(text, "hex")];
      return /^[\w+/-]{43}=?$/.test(text) ? [Buffer.from(text, "base64")] : [];
    });
  if (claimed.length > 0) return claimed;
  throw new RequestError(401, "invalid_signature", `The delivery is not signed. ${HOW}`);
}

export function checkSignature(claimed: Buffer[], secret: string, body: Buffer[]): void {
  const hmac = createHmac("sha256", secret);
  for (const chunk of body) hmac.update(chunk);
  const digest = hmac.digest();
  if (claimed.some((it) => timingSafeEqual(it, digest))) return;
  throw new RequestError(401, "invalid_signature", `The signature does not match. ${HOW}`);
}

export async function signingSecret(projectId: string, key: string): Promise<string> {
  const found = await loadCredential(projectId, key).catch(failureOf);
  const secret = "credential" in found ? secretOf(found.credential) : null;
  if (secret !== null) return secret;
  const message =
    "The signature cannot be checked: the webhook's credential is missing, or is not a signing secret, a bearer token or a header.";
  throw new RequestError(409, "unusable_credential", message);
}

function secretOf(credential: Credential): string | null {
  if (credential.type === "signing_secret") return credential.secret;
  if (credential.type === "bearer") return credential.token;
  return credential.type === "header" ? credential.value : null;
}
