import { createHmac, timingSafeEqual } from "node:crypto";
import ipaddr from "ipaddr.js";
import { settings } from "@/lib/settings/settings";
import { hasAccounts } from "./accounts";

/** The link that lets its holder create the first account. Null once there is one. */
export async function setupLink(): Promise<string | null> {
  return (await hasAccounts()) ? null : `${settings().url}/setup?token=${setupToken()}`;
}

/** Whether a visitor may create the first account, supposing that there is none. */
export function maySetUp(headers: Headers, token: unknown): boolean {
  return isSetupToken(token) || comesFromThisMachine(headers);
}

function setupToken(): string {
  return createHmac("sha256", settings().secret).update("first visit").digest("hex").slice(0, 32);
}

function isSetupToken(token: unknown): boolean {
  if (typeof token !== "string") return false;
  const [given, expected] = [Buffer.from(token), Buffer.from(setupToken())];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/**
 * The server overwrites both `x-switchboard-` headers on every request. The Host matters too:
 * a stranger's page can point its own name at 127.0.0.1.
 */
function comesFromThisMachine(headers: Headers): boolean {
  if (headers.get("x-switchboard-proxied") === "1") return false;
  const hostname = (headers.get("host") ?? "").toLowerCase().replace(/:\d+$/, "");
  const isLocalHost = hostname === "localhost" || isLoopback(hostname.replace(/^\[(.*)\]$/, "$1"));
  return isLocalHost && isLoopback(headers.get("x-switchboard-peer") ?? "");
}

function isLoopback(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback";
}
