// The two addresses that a browser passes on its way to the provider and back. Both always redirect.
import { own } from "@/lib/core/json";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { OIDC } from "./accounts";
import { ownPath } from "./own-path";
import { SignOnRefusal, type RefusalCode } from "./sign-on-refusals";

export interface OidcLibrary {
  startSignOn: (pages: { next: string; refused: string }, headers: Headers) => Promise<Response>;
  finishSignOn: (query: Record<string, string>, headers: Headers) => Promise<Response>;
}

/** By the library's or the provider's code. Any other is `failed`. */
const REFUSALS: Record<string, RefusalCode> = {
  access_denied: "declined",
  state_mismatch: "expired",
  state_invalid: "expired",
  state_not_found: "expired",
  temporarily_unavailable: "provider_down",
};

/** What the provider must know as this client's redirect address. */
export function redirectAddress(): string {
  return `${settings().url}/api/auth/callback/${OIDC}`;
}

/** On the public address, since the provider sends people back there and the cookie must be there too. */
export function signOnAddress(next: string): string {
  return `${settings().url}/api/auth/sign-in/${OIDC}?${new URLSearchParams({ next })}`;
}

export function startSignOn({ url, headers }: Request, library: OidcLibrary): Promise<Response> {
  const next = ownPath(new URL(url).searchParams.get("next"));
  return redirectAfter(library.startSignOn({ next, refused: signInPage({ next }) }, headers), next);
}

export function finishSignOn({ url, headers }: Request, library: OidcLibrary): Promise<Response> {
  const query = Object.fromEntries(new URL(url).searchParams);
  return redirectAfter(library.finishSignOn(query, headers), "/");
}

async function redirectAfter(work: Promise<Response>, next: string): Promise<Response> {
  try {
    const reply = await work;
    const location = reply.headers.get("location");
    if (!location) throw new Error(`better-auth answered ${reply.status}.`);
    return redirect(withOwnCode(location), reply.headers.getSetCookie());
  } catch (error) {
    const isRefusal = error instanceof SignOnRefusal;
    if (isRefusal) log().warn(`A single sign-on was refused. ${error.message}`);
    else log().error({ err: error }, "A single sign-on failed");
    return redirect(signInPage({ next, error: isRefusal ? error.code : "failed" }));
  }
}

function withOwnCode(location: string): string {
  if (!location.startsWith("/sign-in?")) return location;
  const query = new URL(location, settings().url).searchParams;
  const [code, description] = [query.get("error") ?? "", query.get("error_description")];
  const error = own(REFUSALS, code) ?? "failed";
  if (error !== "expired") log().warn({ code, description }, "A single sign-on was refused");
  return signInPage({ next: ownPath(query.get("next")), error });
}

function signInPage(query: { next: string; error?: RefusalCode }): string {
  return `/sign-in?${new URLSearchParams(query)}`;
}

function redirect(location: string, cookies: string[] = []): Response {
  const headers = new Headers({ location, "cache-control": "no-store" });
  const secure = settings().url.startsWith("https:") ? "; Secure" : "";
  for (const cookie of cookies) headers.append("set-cookie", cookie + secure);
  return new Response(null, { status: 302, headers });
}
