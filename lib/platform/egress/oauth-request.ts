import { z } from "zod";
import { decodeText } from "@/lib/core/decode-text";
import { messageOf, StepError } from "@/lib/core/errors";
import { cutText } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { MEGABYTE } from "@/lib/core/limits";
import type { OAuthCredential } from "./credential-schema";
import { fetchReply, type Reply } from "./fetch-reply";
import { Redactor } from "./redactor";

/** Where the client's id and secret go. Servers take one or the other, and do not say which. */
export type ClientAuthentication = "basic" | "body";

export interface Grant {
  token: string;
  /** Null if the server did not say. */
  seconds: number | null;
  authentication: ClientAuthentication;
}

const TIMEOUT_SECONDS = 30;
const QUOTED_LENGTH = 300;
const CLIENT_REFUSED = new Set([400, 401, 403, 422]);

const grantSchema = z.object({
  access_token: z.string().regex(/^[\x21-\x7e]{1,16384}$/),
  expires_in: z.coerce.number().positive().nullable().catch(null),
});

const refusalSchema = z.object({
  error: z.string().catch(""),
  error_description: z.string().catch(""),
});

export function clientSecretsOf(credential: OAuthCredential): string[] {
  return [credential.client_secret, basicPair(credential)];
}

/** Has a clock of its own, since several calls may wait for it and any of them may give up. */
export async function requestToken(
  credential: OAuthCredential,
  first: ClientAuthentication,
): Promise<Grant> {
  const redactor = new Redactor(clientSecretsOf(credential));
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const refusals = new Set<string>();
  try {
    for (const authentication of [first, first === "basic" ? "body" : "basic"] as const) {
      const reply = await post(credential, authentication, signal);
      const grant = grantSchema.safeParse(jsonOf(reply));
      if (reply.status < 300 && grant.success) {
        return { token: grant.data.access_token, seconds: grant.data.expires_in, authentication };
      }
      refusals.add(refusalOf(reply, redactor));
      if (!CLIENT_REFUSED.has(reply.status)) break;
    }
  } catch (error) {
    if (!signal.aborted) throw noToken(credential, redactor.text(messageOf(error)));
    refusals.add(`nothing within ${TIMEOUT_SECONDS} s`);
  }
  const { host } = new URL(credential.token_url);
  throw noToken(credential, `${host} answered ${[...refusals].join(", and then ")}.`);
}

function noToken({ name }: OAuthCredential, reason: string): StepError {
  return new StepError("credential_token", `The credential "${name}" got no token. ${reason}`);
}

function post(
  credential: OAuthCredential,
  authentication: ClientAuthentication,
  signal: AbortSignal,
): Promise<Reply> {
  const form = new URLSearchParams({ grant_type: "client_credentials" });
  if (credential.scope) form.set("scope", credential.scope);
  if (credential.audience) form.set("audience", credential.audience);
  const headers: Record<string, string> = {
    accept: "application/json",
    "content-type": "application/x-www-form-urlencoded",
  };
  if (authentication === "basic") {
    headers.authorization = `Basic ${Buffer.from(basicPair(credential)).toString("base64")}`;
  } else {
    form.set("client_id", credential.client_id);
    form.set("client_secret", credential.client_secret);
  }
  const init = { method: "POST", headers, body: form.toString(), signal, beforeLeavingOrigin };
  return fetchReply(credential.token_url, init, { maxBytes: MEGABYTE });
}

/** A 307 would carry the form, and the secret in it, along. */
function beforeLeavingOrigin(target: URL): never {
  const message = `Its token address redirects to another origin, ${target.origin}.`;
  throw new StepError("credential_origin", message);
}

/** RFC 6749, section 2.3.1: each half is form-encoded first. */
function basicPair({ client_id, client_secret }: OAuthCredential): string {
  const encoded = (text: string): string => encodeURIComponent(Buffer.from(text).toString());
  return `${encoded(client_id)}:${encoded(client_secret)}`;
}

function jsonOf({ bytes }: Reply): unknown {
  return tryJson(decodeText(bytes));
}

/** Only the two standard fields are quoted: the rest may hold a token that is not known here. */
function refusalOf(reply: Reply, redactor: Redactor): string {
  const refusal = refusalSchema.safeParse(jsonOf(reply)).data;
  const words = [refusal?.error, refusal?.error_description].filter(Boolean).join(": ");
  if (words) return `${reply.status} (${cutText(redactor.text(words), QUOTED_LENGTH)})`;
  return reply.status < 300 ? `${reply.status} without a usable access_token` : `${reply.status}`;
}
