import ipaddr from "ipaddr.js";
import { settings } from "@/lib/platform/settings/settings";
import { hasAccounts } from "./accounts";
import { isSameSecret, secretFor } from "./secrets";

/** The link that lets its holder create the first account. Null once there is one. */
export async function setupLink(): Promise<string | null> {
  return (await hasAccounts()) ? null : `${settings().url}/setup?token=${setupToken()}`;
}

/** Whether a visitor may create the first account, supposing that there is none. */
export function maySetUp(headers: Headers, token: unknown): boolean {
  return isSetupToken(token) || comesFromThisMachine(headers);
}

function setupToken(): string {
  return secretFor("first visit").slice(0, 32);
}

function isSetupToken(token: unknown): boolean {
  return typeof token === "string" && isSameSecret(token, setupToken());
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
