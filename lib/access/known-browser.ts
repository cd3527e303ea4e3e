// A cookie that says a browser once knew an account's password. It opens nothing: it only keeps
// that browser's attempts apart from those of strangers, who could otherwise lock the account.
import { createHmac, timingSafeEqual } from "node:crypto";
import { parse, serialize } from "hono/utils/cookie";
import { settings } from "@/lib/settings/settings";

const LIFETIME_SECONDS = 365 * 24 * 60 * 60;

function cookieFor(email: string): { name: string; value: string } {
  const digest = createHmac("sha256", settings().secret)
    .update(`browser of ${email}`)
    .digest("hex");
  return { name: `switchboard-known-${digest.slice(0, 8)}`, value: digest.slice(8) };
}

export function knownBrowserCookie(email: string): string {
  const { name, value } = cookieFor(email);
  const maxAge = LIFETIME_SECONDS;
  return serialize(name, value, { maxAge, path: "/api/auth", httpOnly: true, sameSite: "Strict" });
}

export function isKnownBrowser(headers: Headers, email: string): boolean {
  const { name, value } = cookieFor(email);
  const given = Buffer.from(parse(headers.get("cookie") ?? "", name)[name] ?? "");
  return given.length === value.length && timingSafeEqual(given, Buffer.from(value));
}
