import { isIP } from "node:net";
import { StartError } from "@/lib/core/errors";

export type Environment = Record<string, string | undefined>;

/** One kind of value: how to read it, and what to say when it cannot be read. */
export interface Kind<Value> {
  /** Continues "NAME must be …". */
  expected: string;
  read: (text: string) => Value | undefined;
  /** A wrong value is not repeated, because it may hold a password. */
  sensitive?: boolean;
}

/** Null when the variable is unset or empty. */
export function readVariable<Value>(
  environment: Environment,
  name: string,
  kind: Kind<Value>,
): Value | null {
  const text = environment[name]?.trim();
  if (!text) return null;
  const value = kind.read(text);
  if (value !== undefined) return value;
  const found = kind.sensitive ? "" : `, not ${JSON.stringify(text.slice(0, 100))}`;
  throw new StartError(`${name} must be ${kind.expected}${found}.`);
}

export const anyText: Kind<string> = { expected: "text", read: (text) => text };

export const headerToken: Kind<string> = {
  expected: "printable ASCII without spaces",
  read: (text) => (/^[!-~]+$/.test(text) ? text : undefined),
  sensitive: true,
};

export function wholeNumber(least: number, most: number): Kind<number> {
  return {
    expected: `a whole number from ${least} to ${most}`,
    read: (text) => {
      const value = Number(text);
      return /^\d+$/.test(text) && value >= least && value <= most ? value : undefined;
    },
  };
}

export function positiveNumber(most: number): Kind<number> {
  return {
    expected: `a number above 0 and at most ${most}`,
    read: (text) => {
      const value = Number(text);
      return /^\d*\.?\d+$/.test(text) && value > 0 && value <= most ? value : undefined;
    },
  };
}

export function oneOf(words: string[]): Kind<string> {
  return {
    expected: `one of ${words.join(", ")}`,
    read: (text) => words.find((word) => word === text.toLowerCase()),
  };
}

const HOST_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

export const listenHost: Kind<string> = {
  expected: "a host name or an IP address, such as 127.0.0.1 or 0.0.0.0",
  read: (text) => {
    const host = text.replace(/^\[(.*)\]$/, "$1").toLowerCase();
    return isIP(host) || HOST_NAME.test(host) ? host : undefined;
  },
};

function parseWebUrl(text: string): URL | undefined {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  return url && !url.username && !url.password && !url.hash ? url : undefined;
}

export const origin: Kind<string> = {
  expected: "an http or https address with no path, such as https://switchboard.example.com",
  read: (text) => {
    const url = parseWebUrl(text);
    return url?.pathname === "/" && !url.search ? url.origin : undefined;
  },
  sensitive: true,
};

export const baseUrl: Kind<string> = {
  expected: "an http or https address, such as http://127.0.0.1:11434/v1",
  read: (text) => parseWebUrl(text)?.href.replace(/\/$/, ""),
  sensitive: true,
};

export const postgresUrl: Kind<string> = {
  expected:
    "like postgresql://user:password@host:5432/database, with signs in the password percent-encoded",
  read: (text) => {
    // The host may be empty when a socket's folder is given as ?host=.
    const complete = text.replace("@/", "@localhost/");
    if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(complete)) return undefined;
    // A bare / or # in the password would make the rest of it the database's name.
    const { pathname, hash } = new URL(complete);
    return pathname.includes("@") || hash ? undefined : text;
  },
  sensitive: true,
};

export const hostList: Kind<string[]> = {
  expected: "hosts separated by commas, such as 127.0.0.1,intranet:8080,[::1]",
  read: (text) => {
    const entries = text.split(",").map((entry) => entry.trim());
    const hosts = entries.filter(Boolean).map(normaliseHost);
    return hosts.every((host) => host !== undefined) ? hosts : undefined;
  },
};

/** In the spelling that `URL` gives a host, so that the two can be compared. */
function normaliseHost(entry: string): string | undefined {
  const bracketed = isIP(entry) === 6 ? `[${entry}]` : entry;
  const [, host = "", port] = /^(\[.+\]|[^:]+)(?::(\d+))?$/.exec(bracketed) ?? [];
  if (!host.startsWith("[") && !HOST_NAME.test(host)) return undefined;
  const url = parseWebUrl(`http://${bracketed}`);
  if (!url || url.pathname !== "/" || url.search) return undefined;
  return port ? `${url.hostname}:${Number(port)}` : url.hostname;
}
