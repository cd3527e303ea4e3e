// A real OpenID Connect provider on loopback, for vitest and Playwright alike.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import Provider, { type Configuration } from "oidc-provider";

export interface OidcProvider {
  issuer: string;
  /** For the server that signs people in through it. */
  variables: Record<string, string>;
  /** Claims by subject, which is also the user name. Emails are verified unless these say otherwise. */
  people: Map<string, Record<string, unknown>>;
  /** Registers the server at this address as its client. Call it before the first sign-in. */
  serve(productUrl: string): void;
  /** While true, it hangs up on every request. */
  isDown: boolean;
  /** May change a JSON reply before it is sent. */
  spoil: ((path: string, body: Record<string, unknown>) => void) | null;
  close(): Promise<void>;
}

const CLIENT = { client_id: "switchboard", client_secret: "a secret: with signs + spaces" };

const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form><label>User name <input name="login"></label><button>Log in</button>
<button name="cancel" value="1">Cancel</button></form></html>`;

export async function startOidcProvider(): Promise<OidcProvider> {
  let provider: Provider;
  const server = createServer((request, response) => {
    if (handle.isDown) request.socket.destroy();
    else if (request.url!.startsWith("/interaction/")) void logIn(provider, request, response);
    else void provider.callback()(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const handle: OidcProvider = {
    issuer,
    variables: {
      SWITCHBOARD_OIDC_ISSUER: issuer,
      SWITCHBOARD_OIDC_CLIENT_ID: CLIENT.client_id,
      SWITCHBOARD_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },
    people: new Map(),
    isDown: false,
    spoil: null,
    serve(productUrl) {
      provider = new Provider(issuer, configuration(productUrl, handle.people));
      provider.use(async (context, next) => {
        await next();
        handle.spoil?.(context.path, context.body);
      });
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return handle;
}

function configuration(productUrl: string, people: OidcProvider["people"]): Configuration {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return {
    clients: [{ ...CLIENT, redirect_uris: [`${productUrl}/api/auth/callback/oidc`] }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a key for cookies"] },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    claims: {
      email: ["email", "email_verified", "xms_edov"],
      profile: ["name", "employee_number", "office"],
      groups: ["groups"],
    },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email_verified: true, ...people.get(sub) }),
    }),
  };
}

async function logIn(
  provider: Provider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const query = new URL(request.url!, provider.issuer).searchParams;
  if (query.has("cancel"))
    return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = query.get("login");
  if (!accountId) return void response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope(String(params.scope));
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}
