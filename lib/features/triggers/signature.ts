import { createHmac, timingSafeEqual } from "node:crypto";
import { failureOf, RequestError } from "@/lib/core/errors";
import type { SignatureScheme } from "@/lib/core/workflow/trigger-definition";
import type { Credential } from "@/lib/platform/egress/credential-schema";
import { loadCredential } from "@/lib/platform/egress/stored-credential";

/** Every service has a name of its own for it: X-Hub-Signature-256, X-Shopify-Hmac-Sha256, … */
export const SIGNATURE_HEADER = /signature|hmac/;

const TOLERANCE_SECONDS = 300;

interface Scheme {
  /** Tells a sender what to do. */
  how: string;
  /** The texts that may spell a digest. */
  signatures(headers: Headers): string[];
  /** The time of sending in seconds, and all that is signed in front of the body. */
  stamp?(headers: Headers): { time: string; prefix: string };
  key?(secret: string): Buffer;
}

/** What follows `mark` in each part of a header. Senders list several while a secret is rotated. */
function marked(header: string | null, mark: string, separator = ","): string[] {
  const parts = (header ?? "").split(separator).map((part) => part.trim());
  return parts.filter((part) => part.startsWith(mark)).map((part) => part.slice(mark.length));
}

/** Svix sends the same headers under its own name. */
export function standardHeader(headers: Headers, name: string): string {
  return headers.get(`webhook-${name}`) ?? headers.get(`svix-${name}`) ?? "";
}

const BODY_ONLY: Scheme = {
  how: "Send the HMAC-SHA256 of the raw body, as in X-Signature-256: sha256=<hex>.",
  signatures: (headers) =>
    [...headers]
      .filter(([name]) => SIGNATURE_HEADER.test(name))
      .flatMap(([, value]) => value.split(/[\s,]+/))
      .map((text) => text.replace(/^(sha256|v1)=/i, "")),
};

const SCHEMES: Record<SignatureScheme, Scheme> = {
  github: {
    how: "X-Hub-Signature-256 must be made with the secret that the credential holds.",
    signatures: (headers) => marked(headers.get("x-hub-signature-256"), "sha256="),
  },
  stripe: {
    how: "Stripe-Signature must be made with the endpoint's signing secret, which starts with whsec_.",
    signatures: (headers) => marked(headers.get("stripe-signature"), "v1="),
    stamp: (headers) => {
      const [time = ""] = marked(headers.get("stripe-signature"), "t=");
      return { time, prefix: `${time}.` };
    },
  },
  slack: {
    how: "X-Slack-Signature must be made with the app's signing secret.",
    signatures: (headers) => marked(headers.get("x-slack-signature"), "v0="),
    stamp: (headers) => {
      const time = headers.get("x-slack-request-timestamp") ?? "";
      return { time, prefix: `v0:${time}:` };
    },
  },
  standard: {
    how: "Send webhook-id, webhook-timestamp and webhook-signature, as Standard Webhooks describes.",
    signatures: (headers) => marked(standardHeader(headers, "signature"), "v1,", " "),
    stamp: (headers) => {
      const time = standardHeader(headers, "timestamp");
      return { time, prefix: `${standardHeader(headers, "id")}.${time}.` };
    },
    key: (secret) => {
      const encoded = secret.replace(/^whsec_/, "");
      // Decoding other text would skip characters, and could leave a key that anybody can guess.
      const isBase64 = /^[A-Za-z\d+/]{4,}={0,2}$/.test(encoded);
      return isBase64 ? Buffer.from(encoded, "base64") : Buffer.from(secret);
    },
  },
};

/** Refuses at once what the headers alone give away, and gives the check of the body. */
export function signatureCheck(
  name: SignatureScheme | null | undefined,
  headers: Headers,
): (secret: string, body: Buffer[]) => void {
  const scheme = name ? SCHEMES[name] : BODY_ONLY;
  const claimed = scheme.signatures(headers).flatMap((text) => {
    if (/^[\da-f]{64}$/i.test(text)) return [Buffer.from(text, "hex")];
    return /^[\w+/-]{43}=?$/.test(text) ? [Buffer.from(text, "base64")] : [];
  });
  if (claimed.length === 0) throw refusal(`The delivery is not signed. ${scheme.how}`);
  const stamp = scheme.stamp?.(headers);
  if (stamp && !(Math.abs(Date.now() / 1000 - Number(stamp.time)) <= TOLERANCE_SECONDS)) {
    throw refusal(
      `The delivery's timestamp is missing, or more than ${TOLERANCE_SECONDS / 60} minutes from this server's clock.`,
    );
  }
  return (secret, body) => {
    const hmac = createHmac("sha256", scheme.key?.(secret) ?? secret).update(stamp?.prefix ?? "");
    for (const chunk of body) hmac.update(chunk);
    const digest = hmac.digest();
    if (!claimed.some((it) => timingSafeEqual(it, digest)))
      throw refusal(`The signature does not match. ${scheme.how}`);
  };
}

function refusal(message: string): RequestError {
  return new RequestError(401, "invalid_signature", message);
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
