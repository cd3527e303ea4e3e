import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { StepError } from "@/lib/core/errors";
import { portOf } from "@/lib/platform/settings/proxies";

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");
/** Azure serves each machine its own configuration here, from inside a public range. */
const AZURE_HOST_SERVICES = "168.63.129.16";

/** A name with no dot, or under a suffix that is kept or commonly used for private networks. */
const PRIVATE_NAME =
  /^[^.]+\.?$|\.(arpa|corp|home|internal|intranet|lan|local|localdomain|localhost|private|svc)\.?$/;

const RANGE_NAMES: Record<string, string> = {
  loopback: "loopback",
  private: "private",
  uniqueLocal: "private",
  linkLocal: "link-local",
  carrierGradeNat: "carrier-grade NAT",
  multicast: "multicast",
};

/** The kind of address that this is, if it is not one of the public internet. */
export function restrictedKind(address: string): string | null {
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv6 && parsed.match(NAT64)) {
    // An IPv6-only network reaches every IPv4 host this way, so the host inside is what counts.
    return restrictedKind(parsed.toByteArray().slice(12).join("."));
  }
  const range = parsed.range();
  if (range !== "unicast") return RANGE_NAMES[range] ?? "reserved";
  if (parsed instanceof ipaddr.IPv6) return parsed.match(GLOBAL_IPV6) ? null : "reserved";
  return parsed.toString() === AZURE_HOST_SERVICES ? "reserved" : null;
}

/** The address that a URL names directly, for which no look-up takes place. */
export function literalAddress(url: URL): string | null {
  const bare = url.hostname.replace(/^\[|\]$/g, "");
  return isIP(bare) ? bare : null;
}

/** Whether no host of the public internet can have the URL's name. */
export function hasPrivateName(url: URL): boolean {
  return PRIVATE_NAME.test(url.hostname);
}

/** Refuses a URL that names a restricted address directly. */
export function checkLiteralAddress(url: URL, allowHosts: readonly string[]): void {
  const address = literalAddress(url);
  if (address && !isPermitted(url, address, allowHosts)) throw blocked(url, address);
}

/** The addresses of the URL's host that may be connected to. Throws if there are none. */
export async function permittedAddresses(
  url: URL,
  allowHosts: readonly string[],
  resolve: Resolver = (hostname) => dns.lookup(hostname, { all: true }),
): Promise<LookupAddress[]> {
  const found = await resolve(url.hostname);
  const permitted = found.filter(({ address }) => isPermitted(url, address, allowHosts));
  if (found[0] && permitted.length === 0) throw blocked(url, found[0].address);
  return permitted;
}

export function guardedLookup(origin: URL, allowHosts: readonly string[]): LookupFunction {
  return (_hostname, options, callback) => {
    permittedAddresses(origin, allowHosts).then(
      (addresses) => {
        if (options.all) callback(null, addresses);
        else callback(null, addresses[0]?.address ?? "", addresses[0]?.family);
      },
      (error: NodeJS.ErrnoException) => callback(error, ""),
    );
  };
}

function isPermitted(url: URL, address: string, allowHosts: readonly string[]): boolean {
  if (restrictedKind(address) === null || isListed(url, allowHosts)) return true;
  return isListed(atAddress(url, address), allowHosts);
}

export function isListed(url: URL, allowHosts: readonly string[]): boolean {
  const host = url.hostname.replace(/\.$/, "");
  return allowHosts.includes(host) || allowHosts.includes(`${host}:${portOf(url)}`);
}

/** The URL's origin, with an address in the place of its host's name. */
export function atAddress(url: URL, address: string): URL {
  const parsed = ipaddr.process(address.split("%")[0] ?? address);
  const host = parsed.kind() === "ipv6" ? `[${parsed.toString()}]` : parsed.toString();
  return new URL(`${url.protocol}//${host}:${portOf(url)}`);
}

function blocked(url: URL, address: string): StepError {
  const what = literalAddress(url) ? "is" : `resolves to ${address},`;
  return new StepError(
    "address_blocked",
    `${url.hostname} ${what} a ${restrictedKind(address)} address, which workflows may not call. ` +
      `To allow it, add ${url.hostname} to SWITCHBOARD_ALLOW_HOSTS and restart.`,
  );
}
