import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth, type BetterAuthOptions } from "better-auth/minimal";
import { prisma } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { PASSWORD_LENGTH } from "./accounts";
import type { UserActor } from "./actor";
import { createAuthRoutes, ownOrigins } from "./auth-routes";
import { secretFor } from "./secrets";
import { auth, setAuth } from "./session";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** Call once, after the settings, the log and the database are set. */
export function startAuth(): void {
  const instance = betterAuth({
    ...authOptions(),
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
  });
  setAuth({ findUser, handle });
}

/** Serves `/api/auth/*`. */
export function handleAuthRequest(request: Request): Promise<Response> {
  return auth().handle(request);
}

function authOptions(): Omit<BetterAuthOptions, "user"> {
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
