import { afterAll, afterEach } from "vitest";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { cookieOf, withHeaders } from "./accounts";
import type { Api } from "./api-client";
import { startOidcProvider, type OidcProvider } from "./oidc-provider";
import { useRuntime } from "./runtime";

export interface SignOn {
  /** Where the browser ends up. */
  location: string;
  /** The code that the sign-in page is given. */
  error: string | null;
  cookie: string;
  /** The API, read with that cookie. */
  api: Api;
}

/** `useRuntime`, with single sign-on through a provider of the calling test file's own. */
export async function useSignOn(): Promise<{ api: Api; provider: OidcProvider }> {
  const provider = await startOidcProvider();
  const { oidc, url } = readSettings(provider.variables);
  provider.serve(url);
  afterEach(() => void Object.assign(provider, { isDown: false, spoil: null }));
  afterAll(() => provider.close());
  // The provider's address is not listed: naming it as the issuer must be enough.
  return { api: useRuntime({ oidc, allowHosts: [] }), provider };
}

/** Goes to the provider as a new browser would. Gives where that sends it back to, and our cookie. */
export async function visitProvider(
  api: Api,
  login: string,
  next = "/",
): Promise<{ path: string; cookie: string }> {
  const started = await api.send(`/api/auth/sign-in/oidc?${new URLSearchParams({ next })}`, {});
  const cookie = cookieOf(started);
  const location = started.headers.get("location")!;
  if (location.startsWith("/")) return { path: location, cookie };
  let url = new URL(location);
  const jar: string[] = [];
  while (!url.pathname.startsWith("/api/auth/")) {
    if (url.pathname.startsWith("/interaction/")) url.searchParams.set("login", login);
    const reply = await fetch(url, { redirect: "manual", headers: { cookie: jar.join("; ") } });
    if (!reply.headers.has("location")) throw new Error(await reply.text());
    jar.unshift(cookieOf(reply));
    url = new URL(reply.headers.get("location")!, url);
  }
  return { path: url.pathname + url.search, cookie };
}

export async function comeBack(api: Api, visit: { path: string; cookie: string }): Promise<SignOn> {
  const reply = visit.path.startsWith("/api/")
    ? await api.send(visit.path, { headers: { cookie: visit.cookie } })
    : new Response(null, { headers: { location: visit.path } });
  const [location, cookie] = [reply.headers.get("location")!, cookieOf(reply)];
  const error = new URL(location, "http://localhost").searchParams.get("error");
  return { location, error, cookie, api: withHeaders(api, { cookie }) };
}

export async function signOn(api: Api, login: string, next?: string): Promise<SignOn> {
  return comeBack(api, await visitProvider(api, login, next));
}
