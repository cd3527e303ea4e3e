// The address of a database or a mail server. Only what is read here reaches a driver, whose own
// parser would take options that name another host, a socket or a file of this machine.

export const SERVER_TYPES = ["postgres", "mysql", "smtp", "imap"] as const;
export type ServerType = (typeof SERVER_TYPES)[number];

export interface ServerAddress {
  /** The scheme, the host and the port. */
  origin: string;
  /** As `URL` spells it, so an IPv6 address is in brackets. */
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
  tls: "verified" | "unverified" | "off";
  /** TLS begins with the connection, and not with a request to upgrade it. */
  startsWithTls: boolean;
}

const PORTS: Record<ServerType, Record<string, number>> = {
  postgres: { "postgres:": 5432, "postgresql:": 5432 },
  mysql: { "mysql:": 3306, "mariadb:": 3306 },
  smtp: { "smtp:": 587, "smtps:": 465 },
  imap: { "imap:": 143, "imaps:": 993 },
};

const TLS_MODES = new Map<string, ServerAddress["tls"]>([
  ["verify-full", "verified"],
  ["verify-ca", "verified"],
  ["require", "unverified"],
  ["disable", "off"],
]);

export const EXAMPLE_ADDRESSES: Record<ServerType, string> = {
  postgres: "postgres://user:password@host:5432/database",
  mysql: "mysql://user:password@host:3306/database",
  smtp: "smtp://user:password@host:587",
  imap: "imaps://user:password@host:993",
};

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function isServerType(type: string): type is ServerType {
  return SERVER_TYPES.some((it) => it === type);
}

/** The address, or what is wrong with it, in words that follow its name and never quote it. */
export function readServerAddress(type: ServerType, text: string): ServerAddress | string {
  const malformed = `must be like ${EXAMPLE_ADDRESSES[type]}, with signs in the password percent-encoded`;
  try {
    const url = new URL(text);
    const usualPort = PORTS[type][url.protocol];
    // A bare /, ? or # in the password would make the start of it the port.
    if (!usualPort || url.hash || /@/.test(url.pathname + url.search)) return malformed;
    // Only a web address has its host normalised, as the address guard needs it.
    const host = new URL(`http://${url.hostname}`).hostname;
    const port = Number(url.port) || usualPort;
    const startsWithTls = url.protocol === "smtps:" || url.protocol === "imaps:";
    const tls = tlsOf(url, LOOPBACK.test(host) && !startsWithTls);
    if (!tls || (tls === "off" && startsWithTls))
      return `takes only the option sslmode, which is verify-full, require${startsWithTls ? "" : " or disable"}`;
    const database = decodeURIComponent(url.pathname.slice(1));
    if (database && (type === "smtp" || type === "imap")) return malformed;
    const user = decodeURIComponent(url.username);
    const password = decodeURIComponent(url.password);
    if (!user && type !== "smtp") return malformed;
    const origin = `${url.protocol}//${host}:${port}`;
    return { origin, host, port, user, password, database, tls, startsWithTls };
  } catch {
    return malformed;
  }
}

function tlsOf({ searchParams }: URL, staysHere: boolean): ServerAddress["tls"] | undefined {
  if ([...searchParams.keys()].some((key) => key !== "sslmode")) return undefined;
  return TLS_MODES.get(searchParams.get("sslmode") ?? (staysHere ? "disable" : "verify-full"));
}
