// The calls to an OpenID Connect provider. better-auth's own client would pass by the proxy and the
// address guard, has no time limit, and asks the provider while the server starts.
import {
  authorizationCodeRequest,
  createAuthorizationURL,
  verifyProviderIdToken,
  type OAuth2Tokens,
  type OAuthProvider,
} from "better-auth/oauth2";
import { createLocalJWKSet, decodeJwt, type JSONWebKeySet } from "jose";
import { z } from "zod";
import { messageOf } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import { check, jsonObject, plainText } from "@/lib/core/parse";
import { guardedFetch, type GuardedInit } from "@/lib/platform/egress/guarded-fetch";
import { readBody } from "@/lib/platform/egress/read-body";
import { isSafeForSignOn } from "@/lib/platform/settings/read-sign-on";
import type { OidcSettings } from "@/lib/platform/settings/settings";
import { SignOnRefusal } from "./sign-on-refusals";

const TIMEOUT_MS = 10_000;

const endpoint = z
  .string()
  .refine((text) => URL.canParse(text) && isSafeForSignOn(text), "must be an https address");

const discoverySchema = z.object({
  issuer: z.string(),
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  jwks_uri: endpoint,
  userinfo_endpoint: endpoint.optional(),
  scopes_supported: z.array(z.string()).default([]),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

const tokensSchema = z.object({ id_token: z.string(), access_token: z.string() });
const keysSchema = z.object({ keys: z.array(jsonObject) });
const claimsSchema = z.looseObject({ sub: plainText(255).min(1) });

type Discovery = z.infer<typeof discoverySchema>;
type Given<Method extends "createAuthorizationURL" | "validateAuthorizationCode"> = Parameters<
  OAuthProvider[Method]
>[0];

export type Claims = JsonObject & { sub: string };

/** Read for each step of each sign-in: an outage shows before anybody is sent away, and new keys count at once. */
async function discover(oidc: OidcSettings): Promise<Discovery> {
  const found = await ask(oidc, `${oidc.issuer}/.well-known/openid-configuration`, discoverySchema);
  if (found.issuer.replace(/\/$/, "") === oidc.issuer) return found;
  const message = `The provider calls itself ${found.issuer}, so SWITCHBOARD_OIDC_ISSUER must be that.`;
  throw new SignOnRefusal("provider_down", message);
}

export async function authorizationUrl(
  oidc: OidcSettings,
  { state, codeVerifier, redirectURI, idTokenNonce }: Given<"createAuthorizationURL">,
): Promise<URL> {
  const found = await discover(oidc);
  // Some providers refuse a scope that they do not know.
  const groups = found.scopes_supported.filter((scope) => scope === "groups");
  return createAuthorizationURL({
    id: "oidc",
    options: { clientId: oidc.clientId },
    authorizationEndpoint: found.authorization_endpoint,
    scopes: [...new Set(["openid", ...(oidc.scopes ?? ["email", "profile", ...groups])])],
    nonce: idTokenNonce,
    state,
    codeVerifier,
    redirectURI,
  });
}

export async function redeemCode(
  oidc: OidcSettings,
  { code, codeVerifier, redirectURI }: Given<"validateAuthorizationCode">,
): Promise<OAuth2Tokens> {
  const found = await discover(oidc);
  const takesBasic = found.token_endpoint_auth_methods_supported.includes("client_secret_basic");
  const { body, headers } = await authorizationCodeRequest({
    options: { clientId: oidc.clientId, clientSecret: oidc.clientSecret },
    authentication: takesBasic ? "basic" : "post",
    code,
    codeVerifier,
    redirectURI,
  });
  const request = { method: "POST", headers, body: body.toString() };
  const tokens = await ask(oidc, found.token_endpoint, tokensSchema, request);
  return { idToken: tokens.id_token, accessToken: tokens.access_token };
}

/** What the ID token says, and then what the user info says. Providers differ in what they put where. */
export async function readClaims(
  oidc: OidcSettings,
  provider: OAuthProvider,
  { idToken = "", accessToken, expectedIdTokenNonce }: Parameters<OAuthProvider["getUserInfo"]>[0],
): Promise<[Claims, ...Claims[]]> {
  const found = await discover(oidc);
  const jwks = createLocalJWKSet((await ask(oidc, found.jwks_uri, keysSchema)) as JSONWebKeySet);
  const verifier = {
    ...provider,
    idToken: { jwks, issuer: found.issuer, audience: oidc.clientId },
  };
  const isGenuine = await verifyProviderIdToken(verifier, idToken, expectedIdTokenNonce);
  const signed = isGenuine && claimsSchema.safeParse(decodeJwt(idToken)).data;
  if (!signed) {
    const message =
      "The ID token has a wrong signature, issuer, audience, subject or nonce, or this machine's clock is off.";
    throw new SignOnRefusal("failed", message);
  }
  if (!found.userinfo_endpoint) return [signed as Claims];
  const headers = { authorization: `Bearer ${accessToken}` };
  const told = await ask(oidc, found.userinfo_endpoint, claimsSchema, { headers });
  if (told.sub === signed.sub) return [signed as Claims, told as Claims];
  throw new SignOnRefusal("failed", "The user info is about somebody else than the ID token.");
}

/** The operator named the issuer, so its own origin may be a private one. */
async function ask<Value>(
  { issuer }: OidcSettings,
  address: string,
  schema: z.ZodType<Value>,
  request: GuardedInit = {},
): Promise<Value> {
  const trusted = new URL(address).origin === new URL(issuer).origin;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const init = { ...request, signal, beforeLeavingOrigin: refuseRedirect };
    const response = await guardedFetch(address, init, { trusted });
    const text = (await readBody(response, MEGABYTE)).toString();
    // Only the code: a description may repeat what was sent.
    const [, code = ""] = /"error"\s*:\s*"(\w{1,60})"/.exec(text) ?? [];
    if (!response.ok) throw new Error(`It answered ${response.status} ${code}`.trim());
    const checked = check(schema, parseJson(text));
    if (checked.ok) return checked.value;
    throw new Error(checked.problems[0]?.message);
  } catch (error) {
    const cause = signal.aborted ? `No answer in ${TIMEOUT_MS / 1000} seconds.` : messageOf(error);
    throw new SignOnRefusal("provider_down", `${address}: ${cause}`);
  }
}

/** The parser's own message would quote the reply, which may hold a token. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("Its reply is not JSON.");
  }
}

function refuseRedirect({ origin }: URL): never {
  throw new Error(`it redirects to ${origin}`);
}
