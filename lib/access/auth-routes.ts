import { hashPassword } from "better-auth/crypto";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { notFound, RequestError } from "@/lib/contract/errors";
import { parseRequest } from "@/lib/contract/parse";
import { log } from "@/lib/settings/log";
import { settings } from "@/lib/settings/settings";
import { alreadySetUp, createFirstAdmin, hasAccounts, newAccountSchema } from "./accounts";
import { maySetUp } from "./first-visit";

const BODY_BYTES = 16 * 1024;

const setupSchema = newAccountSchema.extend({ token: z.string().nullish() });

interface AuthLibrary {
  forward: (request: Request) => Promise<Response>;
  signIn: (credentials: { email: string; password: string }, headers: Headers) => Promise<Response>;
}

/** Only these three routes are served: the library's others, sign-up among them, stay closed. */
export function createAuthRoutes(library: AuthLibrary): (request: Request) => Promise<Response> {
  const routes = new Hono().basePath("/api/auth");
  routes.use(bodyLimit({ maxSize: BODY_BYTES, onError: () => refusal(tooLarge()) }));
  routes.post("/setup", ({ req }) => serve(req.raw, (request) => setUp(request, library)));
  routes.post("/sign-in/email", ({ req }) => serve(req.raw, library.forward));
  routes.post("/sign-out", ({ req }) => serve(req.raw, library.forward));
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

async function serve(
  request: Request,
  handler: (request: Request) => Promise<Response>,
): Promise<Response> {
  const origin = request.headers.get("origin");
  if (origin !== null && !ownOrigins(request.headers).includes(origin)) {
    const message = `This request came from ${origin}. If that is this instance's address, set SWITCHBOARD_URL to it.`;
    throw new RequestError(403, "foreign_origin", message);
  }
  const reply = await handler(request);
  if (!reply.ok) throw await explain(reply);
  // The library's reply repeats the session's token, which scripts have no need to see.
  const response = new Response(null, { status: 204 });
  const secure = (origin ?? settings().url).startsWith("https:") ? "; Secure" : "";
  for (const cookie of reply.headers.getSetCookie())
    response.headers.append("set-cookie", cookie + secure);
  return response;
}

async function setUp(request: Request, library: AuthLibrary): Promise<Response> {
  if (await hasAccounts()) throw alreadySetUp();
  const body: unknown = await request.json().catch(() => {
    throw new RequestError(400, "malformed_request", "The body is not valid JSON.");
  });
  const { name, email, password, token } = parseRequest(setupSchema, body);
  if (!maySetUp(request.headers, token)) {
    const message = "Open the set-up link that Switchboard printed when it started.";
    throw new RequestError(403, "setup_link_needed", message);
  }
  await createFirstAdmin({ name, email, passwordHash: await hashPassword(password) });
  return library.signIn({ email, password }, request.headers);
}

/** The library's refusal, in this product's shape and words. */
async function explain(reply: Response): Promise<Error> {
  if (reply.status >= 500) return new Error(`better-auth answered ${reply.status}.`);
  if (reply.status === 429) {
    return new RequestError(
      429,
      "too_many_attempts",
      "Too many attempts. Wait ten seconds and try again.",
    );
  }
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

function tooLarge(): RequestError {
  return new RequestError(413, "too_large", `The request is larger than ${BODY_BYTES / 1024} KB.`);
}

function refusal({ status, code, message, problems }: RequestError): Response {
  return Response.json({ error: { code, message, problems } }, { status });
}
