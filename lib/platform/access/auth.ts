import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth, type BetterAuthOptions } from "better-auth/minimal";
import { MINUTE_MS } from "@/lib/core/deadline";
import { prisma } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { OIDC, PASSWORD_LENGTH } from "./accounts";
import type { UserActor } from "./actor";
import { oidcPlugin, sessionPlugin } from "./auth-plugin";
import { createAuthRoutes, ownOrigins } from "./auth-routes";
import type { ApplyRules } from "./oidc-account";
import { secretFor } from "./secrets";
import { auth, setAuth } from "./session";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** Call once, after the settings, the log and the database are set. */
export function startAuth(applyRules: ApplyRules): void {
  const { oidc } = settings();
  const instance = betterAuth({
    ...authOptions(),
    plugins: [sessionPlugin, ...(oidc ? [oidcPlugin(oidc, applyRules)] : [])],
    user: {
      additionalFields: { instanceAdmin: { type: "boolean", defaultValue: false, input: false } },
    },
  });

  async function findUser(headers: Headers): Promise<UserActor | null> {
    const session = await instance.api.getSession({ headers });
    if (!session) return null;
    const { id, name, email, instanceAdmin } = session.user;
    return { kind: "user", id, name, email, instanceAdmin: instanceAdmin === true };
  }

  const handle = createAuthRoutes({
    forward: instance.handler,
    signIn: (body, headers) => instance.api.signInEmail({ body, headers, asResponse: true }),
    openSessionOf: (userId, headers) =>
      instance.api.openSessionOf({ body: { userId }, headers, asResponse: true }),
    startSignOn: ({ next, refused }, headers) => {
      const body = { provider: OIDC, callbackURL: next, errorCallbackURL: refused };
      return instance.api.signInSocial({ body, headers, asResponse: true });
    },
    finishSignOn: (query, headers) => {
      const call = { method: "GET", params: { id: OIDC }, query, headers } as const;
      return instance.api.callbackOAuth({ ...call, asResponse: true });
    },
  });
  setAuth({ findUser, handle });
}

/** Serves `/api/auth/*`. */
export function handleAuthRequest(request: Request): Promise<Response> {
  return auth().handle(request);
}

function authOptions(): Omit<BetterAuthOptions, "user" | "plugins"> {
  return {
    secret: secretFor("sessions"),
    baseURL: new URL(settings().url).origin,
    trustedOrigins: (request) => (request ? ownOrigins(request.headers) : []),
    database: prismaAdapter(prisma(), { provider: "postgresql" }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    // A page cannot set a cookie, so a session that it extended would outlive its cookie unseen.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    databaseHooks: {
      session: { create: { before: async (_session, call) => signOnExpiry(call?.params?.id) } },
    },
    account: {
      // The provider's tokens are of no use after signing in, so none is stored.
      updateAccountOnSignIn: false,
      accountLinking: { enabled: false },
      // A stranger who starts a sign-in then writes nothing to the database.
      storeStateStrategy: "cookie",
    },
    onAPIError: { errorURL: "/sign-in" },
    // The routes count attempts themselves, for all processes together.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: {
      level: "error",
      log: (_level, message, cause: unknown) => log().error({ err: cause }, message),
    },
    advanced: {
      // Cookies ignore ports, so two instances on one machine need different names.
      cookiePrefix: `switchboard-${secretFor("cookie name").slice(0, 8)}`,
      // Decided for each request instead, in the routes.
      useSecureCookies: false,
      disableOriginCheck: false,
      ipAddress: { ipAddressHeaders: ["x-switchboard-peer"] },
    },
  };
}

/** The provider is asked only at sign-in, so this is how long somebody whom it has shut out stays in. */
function signOnExpiry(providerId: unknown): { data: { expiresAt: Date } } | undefined {
  const { oidc } = settings();
  if (!oidc || providerId !== OIDC) return undefined;
  return { data: { expiresAt: new Date(Date.now() + oidc.sessionHours * 60 * MINUTE_MS) } };
}
