import ipaddr from "ipaddr.js";
import { readVariable, type Environment, type Kind } from "./variables";

/** The forward proxies of a company network, from the variables that curl reads. */
export interface Proxies {
  http: string | null;
  https: string | null;
  /** The entries of `NO_PROXY`, in lower case. */
  exceptions: string[];
}

const proxyAddress: Kind<string> = {
  expected: "an http or https address, such as http://proxy.example.com:3128",
  read: (text) => {
    const address = text.includes("://") ? text : `http://${text}`;
    return /^https?:/i.test(address) && URL.canParse(address) ? new URL(address).href : undefined;
  },
  sensitive: true,
};

const entryList: Kind<string[]> = {
  expected: "hosts separated by commas",
  read: (text) => text.toLowerCase().match(/[^\s,]+/g) ?? [],
};

export function readProxies(environment: Environment): Proxies {
  const read = <Value>(name: string, kind: Kind<Value>): Value | null =>
    readVariable(environment, name.toLowerCase(), kind) ?? readVariable(environment, name, kind);
  return {
    http: read("HTTP_PROXY", proxyAddress),
    https: read("HTTPS_PROXY", proxyAddress),
    exceptions: read("NO_PROXY", entryList) ?? [],
  };
}

/** The address of the proxy through which a URL is reached, or null if it is reached directly. */
export function proxyFor(url: URL, { http, https, exceptions }: Proxies): string | null {
  const proxy = url.protocol === "https:" ? https : http;
  return proxy && !exceptions.some((entry) => covers(entry, url)) ? proxy : null;
}

function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|[\].]$/g, "");
  if (entry === "*" || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(host) && ipaddr.parse(host);
    return address && address.kind() === range[0].kind() && address.match(range);
  }
  const [, name, port] = /^(?:\*?\.|\[)?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  return (host === name || host.endsWith(`.${name}`)) && (!port || port === portOf(url));
}

export function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}
