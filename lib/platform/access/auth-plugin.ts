// What this product adds to better-auth, which keeps the state, the nonce, PKCE and the session.
import type { BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import type { OAuthProvider } from "better-auth/oauth2";
import { z } from "zod";
import type { OidcSettings } from "@/lib/platform/settings/settings";
import { OIDC } from "./accounts";
import { admitIdentity, type ApplyRules } from "./oidc-account";
import { identityFrom } from "./oidc-identity";

const client = (): Promise<typeof import("./oidc-client")> => import("./oidc-client");

export function oidcPlugin(oidc: OidcSettings, applyRules: ApplyRules): BetterAuthPlugin {
  const provider: OAuthProvider<{ accountId: string }> = {
    id: OIDC,
    name: oidc.name,
    requiresIdTokenNonce: true,
    // The account exists by the time that the library looks for it.
    options: { disableSignUp: true },
    accountSubject: ({ profile }) => profile.accountId,
    createAuthorizationURL: async (given) => (await client()).authorizationUrl(oidc, given),
    validateAuthorizationCode: async (given) => (await client()).redeemCode(oidc, given),
    getUserInfo: async (tokens) => {
      const claims = await (await client()).readClaims(oidc, provider, tokens);
      const identity = identityFrom(oidc, claims);
      await admitIdentity(identity, applyRules);
      const { accountId, name, email } = identity;
      return { user: { name, email, emailVerified: true }, data: { accountId } };
    },
  };
  return { id: "switchboard-oidc", init: () => ({ context: { socialProviders: [provider] } }) };
}

/** It has no address, and asks for no proof: its caller has checked a sign-in link. */
export const sessionPlugin = {
  id: "switchboard-session",
  endpoints: {
    openSessionOf: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.userId);
        if (!user) throw call.error("UNAUTHORIZED");
        const session = await internalAdapter.createSession(user.id);
        await setSessionCookie(call, { session, user });
        return call.json({});
      },
    ),
  },
} satisfies BetterAuthPlugin;
