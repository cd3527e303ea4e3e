import { StartError } from "@/lib/core/errors";
import type { Settings } from "./settings";
import {
  anyText,
  baseUrl,
  oneOf,
  positiveNumber,
  readVariable,
  type Environment,
  type Kind,
} from "./variables";

/** Over plain HTTP, anybody on the way could answer for the provider. */
export function isSafeForSignOn(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === "https:" || (protocol === "http:" && isLoopback);
}

const issuerAddress: Kind<string> = {
  expected: "an https address, such as https://login.example.com/realms/staff",
  read: (text) => {
    const address = baseUrl.read(text)?.replace(/\/\.well-known\/openid-configuration$/, "");
    return address && isSafeForSignOn(address) ? address : undefined;
  },
  sensitive: true,
};

export function readSignOn(environment: Environment): Pick<Settings, "oidc" | "passwords"> {
  const oidc = readProvider(environment);
  const passwords =
    readVariable(environment, "SWITCHBOARD_PASSWORDS", oneOf(["on", "off"])) !== "off";
  if (oidc || passwords) return { oidc, passwords };
  throw new StartError(
    "SWITCHBOARD_PASSWORDS is off, so nobody could sign in. Set SWITCHBOARD_OIDC_ISSUER too.",
  );
}

function readProvider(environment: Environment): Settings["oidc"] {
  const read = <Value>(name: string, kind: Kind<Value>): Value | null =>
    readVariable(environment, name, kind);
  const issuer = read("SWITCHBOARD_OIDC_ISSUER", issuerAddress);
  const clientId = read("SWITCHBOARD_OIDC_CLIENT_ID", anyText);
  const clientSecret = read("SWITCHBOARD_OIDC_CLIENT_SECRET", anyText);
  if (!issuer && !clientId && !clientSecret) return null;
  if (!issuer || !clientId || !clientSecret) {
    const missing = !issuer ? "ISSUER" : !clientId ? "CLIENT_ID" : "CLIENT_SECRET";
    const given = issuer ? "ISSUER" : clientId ? "CLIENT_ID" : "CLIENT_SECRET";
    throw new StartError(`SWITCHBOARD_OIDC_${given} needs SWITCHBOARD_OIDC_${missing} too.`);
  }
  return {
    issuer,
    clientId,
    clientSecret,
    name: read("SWITCHBOARD_OIDC_NAME", anyText) ?? "your company account",
    scopes: read("SWITCHBOARD_OIDC_SCOPES", anyText)?.split(/[\s,]+/) ?? null,
    groupsClaim: read("SWITCHBOARD_OIDC_GROUPS_CLAIM", anyText) ?? "groups",
    sessionHours: read("SWITCHBOARD_OIDC_SESSION_HOURS", positiveNumber(720)) ?? 12,
  };
}
