import { StartError } from "@/lib/core/errors";
import { readServerAddress } from "@/lib/core/server-address";
import type { Settings } from "./settings";
import { anyText, readVariable, type Environment, type Kind } from "./variables";

const sender: Kind<string> = {
  expected: "an address, such as switchboard@example.com or Switchboard <switchboard@example.com>",
  read: (text) =>
    /^([^<>,]*<[^\s@<>]+@[^\s@<>]+>|[^\s@<>]+@[^\s@<>]+)$/.test(text) ? text : undefined,
};

export function readMailSettings(environment: Environment, publicUrl: string): Settings["mail"] {
  const url = readVariable(environment, "SWITCHBOARD_SMTP_URL", anyText);
  if (!url) return null;
  const server = readServerAddress("smtp", url);
  if (typeof server === "string") throw new StartError(`SWITCHBOARD_SMTP_URL ${server}.`);
  const { hostname } = new URL(publicUrl);
  const domain = /^[\d.]+$|:/.test(hostname) ? "localhost" : hostname;
  const usual = server.user.includes("@") ? server.user : `switchboard@${domain}`;
  const from = readVariable(environment, "SWITCHBOARD_MAIL_FROM", sender);
  return { server, from: from ?? `Switchboard <${usual}>` };
}
