import { hashPassword } from "better-auth/crypto";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { check, parseRequest } from "@/lib/core/parse";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { alreadySetUp, createFirstAdmin, hasAccounts, OIDC } from "./accounts";
import { accountLimit, addressLimit, attempt } from "./attempts";
import {
  joinSchema,
  linkSchema,
  passwordChangeSchema,
  resetRequestSchema,
  resetSchema,
  setupSchema,
  signInSchema,
} from "./auth-bodies";
import { maySetUp } from "./first-visit";
import { invitationFor, joinAsNewUser } from "./join";
import { isKnownBrowser, knownBrowserCookie } from "./known-browser";
import { finishSignOn, startSignOn, type OidcLibrary } from "./oidc-routes";
import { holderOfResetLink, requestPasswordReset } from "./password-reset";
import { changePassword, resetPassword } from "./passwords";
import { actorFromSession } from "./session";
import { redeemSignInLink } from "./sign-in-link";

const BODY_BYTES = 16 * 1024;

type Credentials = z.infer<typeof signInSchema>;

interface AuthLibrary extends OidcLibrary {
  forward: (request: Request) => Promise<Response>;
  signIn: (credentials: Credentials, headers: Headers) => Promise<Response>;
  openSessionOf: (userId: string, headers: Headers) => Promise<Response>;
}

/** Gives the cookies to set. */
type Handler = (request: Request, library: AuthLibrary) => Promise<string[]>;

/** Only these routes are served: the library's others, sign-up among them, stay closed. */
export function createAuthRoutes(library: AuthLibrary): (request: Request) => Promise<Response> {
  const routes = new Hono().basePath("/api/auth");
  routes.use(bodyLimit({ maxSize: BODY_BYTES, onError: () => refusal(tooLarge()) }));
  const handlers = {
    setup: setUp,
    "sign-in/link": signInByLink,
    "sign-out": signOut,
    "sign-in/email": byPassword(signIn),
    join: byPassword(join),
    "change-password": byPassword(replaceOwnPassword),
    "request-password-reset": byPassword(askForResetLink),
    "reset-password": byPassword(resetByLink),
  };
  for (const [path, handler] of Object.entries(handlers))
    routes.post(`/${path}`, ({ req }) => serve(req.raw, (request) => handler(request, library)));
  if (settings().oidc) {
    routes.get(`/sign-in/${OIDC}`, ({ req }) => startSignOn(req.raw, library));
    routes.get(`/callback/${OIDC}`, ({ req }) => finishSignOn(req.raw, library));
  }
  routes.notFound(() => refusal(notFound("route")));
  routes.onError((error) => {
    if (error instanceof RequestError) return refusal(error);
    log().error({ err: error }, "An account request failed");
    const message = "Something went wrong on the server. Its log has the details.";
    return Response.json({ error: { code: "internal_error", message } }, { status: 500 });
  });
  return async (request) => routes.fetch(request);
}

/** The public address, and whichever one the browser used to get here. */
export function ownOrigins(headers: Headers): string[] {
  const host = headers.get("host") ?? "";
  // The library would read a `*` as a wildcard.
  const direct = /^[\w.:[\]-]+$/.test(host) ? [`http://${host}`, `https://${host}`] : [];
  return [new URL(settings().url).origin, ...direct];
}

/** `handler` gives the cookies to set. */
async function serve(
  request: Request,
  handler: (request: Request) => Promise<string[]>,
): Promise<Response> {
  const origin = request.headers.get("origin");
  if (origin !== null && !ownOrigins(request.headers).includes(origin)) {
    const message = `This request came from ${origin}. If that is this instance's address, set SWITCHBOARD_URL to it.`;
    throw new RequestError(403, "foreign_origin", message);
  }
  const cookies = await handler(request);
  // The library's reply repeats the session's token, which scripts have no need to see.
  const response = new Response(null, { status: 204 });
  const secure = (origin ?? settings().url).startsWith("https:") ? "; Secure" : "";
  for (const cookie of cookies) response.headers.append("set-cookie", cookie + secure);
  return response;
}

function byPassword(handler: Handler): Handler {
  return (request, library) => {
    if (settings().passwords) return handler(request, library);
    const message = "Passwords are switched off on this instance. Use single sign-on.";
    throw new RequestError(403, "passwords_off", message);
  };
}

function readBody(request: Request): Promise<unknown> {
  return request.json().catch(() => {
    throw new RequestError(400, "malformed_request", "The body is not valid JSON.");
  });
}

async function setUp(request: Request, library: AuthLibrary): Promise<string[]> {
  if (await hasAccounts()) throw alreadySetUp();
  const { name, email, password, token } = parseRequest(setupSchema, await readBody(request));
  if (!maySetUp(request.headers, token)) {
    const message = "Open the set-up link that Switchboard printed when it started.";
    throw new RequestError(403, "setup_link_needed", message);
  }
  await createFirstAdmin({ name, email, passwordHash: await hashPassword(password) });
  return openSession({ email, password }, request.headers, library);
}

async function signIn(request: Request, library: AuthLibrary): Promise<string[]> {
  const { headers } = request;
  const body = check(signInSchema, await readBody(request));
  if (!body.ok) throw new RequestError(400, "refused", "Send an email and a password.");
  const { email } = body.value;
  const limits = isKnownBrowser(headers, email)
    ? [accountLimit(email, "known browser")]
    : [addressLimit(headers), accountLimit(email, "stranger")];
  return attempt(limits, () => openSession(body.value, headers, library));
}

async function signInByLink(request: Request, library: AuthLibrary): Promise<string[]> {
  const { token } = parseRequest(linkSchema, await readBody(request));
  const userId = await redeemSignInLink(token);
  if (!userId) throw invalidLink();
  return cookiesOf(await library.openSessionOf(userId, request.headers));
}

async function signOut(request: Request, library: AuthLibrary): Promise<string[]> {
  return cookiesOf(await library.forward(request));
}

async function join(request: Request, library: AuthLibrary): Promise<string[]> {
  const { token, name, email, password } = parseRequest(joinSchema, await readBody(request));
  await attempt([addressLimit(request.headers)], async () => {
    // Looked up first, so that only the holder of a link can make the server hash a password.
    const invitation = await invitationFor(email, token);
    await joinAsNewUser(invitation, { name, email, passwordHash: await hashPassword(password) });
  });
  return openSession({ email, password }, request.headers, library);
}

/** Every session ends, and this browser gets a new one. */
async function replaceOwnPassword(request: Request, library: AuthLibrary): Promise<string[]> {
  const user = await actorFromSession(request.headers);
  if (!user) throw new RequestError(401, "unauthenticated", "Sign in to change your password.");
  const body = parseRequest(passwordChangeSchema, await readBody(request));
  await changePassword(user, body.current_password, body.new_password);
  return openSession({ email: user.email, password: body.new_password }, request.headers, library);
}

async function askForResetLink(request: Request): Promise<string[]> {
  const { email } = parseRequest(resetRequestSchema, await readBody(request));
  await requestPasswordReset(email, request.headers);
  return [];
}

async function resetByLink(request: Request, library: AuthLibrary): Promise<string[]> {
  const { token, password } = parseRequest(resetSchema, await readBody(request));
  const user = await attempt([addressLimit(request.headers)], async () => {
    const holder = await holderOfResetLink(token);
    if (holder) return holder;
    throw invalidLink();
  });
  await resetPassword(user, password);
  return openSession({ email: user.email, password }, request.headers, library);
}

async function openSession(
  credentials: Credentials,
  headers: Headers,
  library: AuthLibrary,
): Promise<string[]> {
  const cookies = await cookiesOf(await library.signIn(credentials, headers));
  return [...cookies, knownBrowserCookie(credentials.email)];
}

async function cookiesOf(reply: Response): Promise<string[]> {
  if (!reply.ok) throw await explain(reply);
  return reply.headers.getSetCookie();
}

/** The library's refusal, in this product's shape and words. */
async function explain(reply: Response): Promise<Error> {
  if (reply.status >= 500) return new Error(`better-auth answered ${reply.status}.`);
  const body = (await reply.json().catch(() => ({}))) as { code?: string; message?: string };
  if (reply.status === 401 || body.code === "INVALID_EMAIL" || body.code === "PASSWORD_TOO_LONG") {
    return new RequestError(
      401,
      "wrong_credentials",
      "That email and password do not match an account.",
    );
  }
  const status = reply.status === 403 ? 403 : 400;
  return new RequestError(status, "refused", body.message ?? "The request is not valid.");
}

function invalidLink(): RequestError {
  return new RequestError(403, "invalid_link", "This link was used, or it has expired.");
}

function tooLarge(): RequestError {
  return new RequestError(413, "too_large", `The request is larger than ${BODY_BYTES / 1024} KB.`);
}

function refusal(error: RequestError): Response {
  const { status, code, message, problems } = error;
  const response = Response.json({ error: { code, message, problems } }, { status });
  if ("retryAfter" in error) response.headers.set("retry-after", String(error.retryAfter));
  return response;
}
