// A cookie that says a browser once knew an account's password. It opens nothing: it only keeps
// that browser's attempts apart from those of strangers, who could otherwise lock the account.
import { parse, serialize } from "hono/utils/cookie";
import { isSameSecret, secretFor } from "./secrets";

const LIFETIME_SECONDS = 365 * 24 * 60 * 60;

function cookieFor(email: string): { name: string; value: string } {
  const digest = secretFor(`browser of ${email}`);
  return { name: `switchboard-known-${digest.slice(0, 8)}`, value: digest.slice(8) };
}

export function knownBrowserCookie(email: string): string {
  const { name, value } = cookieFor(email);
  const maxAge = LIFETIME_SECONDS;
  return serialize(name, value, { maxAge, path: "/api/auth", httpOnly: true, sameSite: "Strict" });
}

export function isKnownBrowser(headers: Headers, email: string): boolean {
  const { name, value } = cookieFor(email);
  return isSameSecret(parse(headers.get("cookie") ?? "", name)[name] ?? "", value);
}
