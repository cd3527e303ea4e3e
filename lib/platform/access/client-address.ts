import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const PROXY_RANGES = ["loopback", "private", "uniqueLocal", "linkLocal", "carrierGradeNat"];

/**
 * Where a request comes from, for counting attempts. A peer on a private network may be a proxy,
 * and is believed about the address that it added to X-Forwarded-For. A public one is not.
 */
export function clientAddress(headers: Headers): string {
  const forwarded = (headers.get("x-forwarded-for") ?? "").split(",");
  let address = parse(headers.get("x-switchboard-peer") ?? "");
  while (address && PROXY_RANGES.includes(address.range())) {
    const before = parse(forwarded.pop() ?? "");
    if (!before) break;
    address = before;
  }
  if (!address) return "unknown";
  // One subscriber has a whole /64.
  return "parts" in address ? address.parts.slice(0, 4).join(":") : address.toString();
}

/** Some proxies add the port. */
function parse(entry: string): Address | null {
  const text = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipaddr.isValid(text) ? ipaddr.process(text) : null;
}
