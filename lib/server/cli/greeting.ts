import { localUrl } from "@/lib/platform/settings/read-settings";
import type { Settings } from "@/lib/platform/settings/settings";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

/** What `start` prints once it is ready. */
export function greeting(
  { url, host, port, dataDir, databaseUrl }: Settings,
  setupLink: string | null,
): string {
  const local = localUrl(host, port);
  const lines = [`Switchboard is ready at ${url}`];
  if (url !== local || host === "0.0.0.0" || host === "::") {
    lines.push(`It listens on ${host}, port ${port}.`);
  }
  if (!databaseUrl) lines.push(`Its data is in ${dataDir}. Ctrl-C stops it.`);
  if (setupLink && LOOPBACK.test(host) && url === local) {
    lines.push(`Open it to make the first account. (Through a proxy, use ${setupLink} instead.)`);
  } else if (setupLink) {
    lines.push("", "Make the first account with this one-time link:", `  ${setupLink}`);
  }
  return lines.join("\n");
}
