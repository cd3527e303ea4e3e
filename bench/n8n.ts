import { fileOf, type Peer, spawnPeer, untilStarted } from "./peer";

export const N8N = "n8n";
// Nothing else listens in the benchmark's network namespace, so a fixed port is free.
export const ADDRESS = "http://127.0.0.1:5678";
export const OWNER = {
  email: "owner@example.com",
  firstName: "Bench",
  lastName: "Mark",
  password: "Long enough 1",
};

/** Each of these would have n8n call its makers. */
const SWITCHED_OFF = [
  "N8N_AI_GATEWAY_ENABLED",
  "N8N_COMMUNITY_PACKAGES_ENABLED",
  "N8N_DIAGNOSTICS_ENABLED",
  "N8N_DYNAMIC_BANNERS_ENABLED",
  "N8N_HIRING_BANNER_ENABLED",
  "N8N_LICENSE_AUTO_RENEW_ENABLED",
  "N8N_LICENSE_DETACH_FLOATING_ON_SHUTDOWN",
  "N8N_PERSONALIZATION_ENABLED",
  "N8N_TEMPLATES_ENABLED",
  "N8N_UNVERIFIED_PACKAGES_ENABLED",
  "N8N_VERIFIED_PACKAGES_ENABLED",
  "N8N_VERSION_NOTIFICATIONS_ENABLED",
  "N8N_VERSION_NOTIFICATIONS_WHATS_NEW_ENABLED",
];

const SETTINGS = {
  ...Object.fromEntries(SWITCHED_OFF.map((name) => [name, "false"])),
  N8N_DISABLED_MODULES: "community-packages,instance-ai,mcp-registry,quick-connect",
  N8N_HOST: "127.0.0.1",
  N8N_LISTEN_ADDRESS: "127.0.0.1",
  N8N_PORT: new URL(ADDRESS).port,
  N8N_SECURE_COOKIE: "false",
};

/** Its data is in `home`. */
export function spawnN8n(folder: string, home: string, settings = {}): Peer {
  return spawnPeer({ folder, name: N8N, home }, [fileOf(folder, N8N, "bin/n8n"), "start"], {
    variables: { ...SETTINGS, N8N_USER_FOLDER: home, ...settings },
  });
}

/** Waits until its editor and its API are ready. */
export async function launchN8n(folder: string, home: string): Promise<Peer> {
  const n8n = spawnN8n(folder, home);
  await untilStarted(n8n, () => {
    if (!n8n.output().includes("Editor is now accessible")) throw new Error("n8n is not ready.");
  });
  return n8n;
}
