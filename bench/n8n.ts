// Runs an n8n that is installed outside the project, for comparison. docs/speed.md says how to make one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import { temporaryFolder } from "@/test/process";
import { n8nGrid } from "./n8n-workflow";
import { newProfile, type Visitor, visitorOf } from "./pages/site";

// Nothing else listens in the benchmark's network namespace, so a fixed port is free.
const ADDRESS = "http://127.0.0.1:5678";
const START_TIMEOUT_MS = 180_000;
const OWNER = {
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
  NODE_ENV: "production",
} as const;

export interface N8n extends Visitor {
  version: string;
  /** Gives the address of its editor. */
  createGrid(size: number): Promise<string>;
  close(): Promise<void>;
}

/** Why the n8n in this folder may not be started, if there is a reason. */
export function n8nRefusal(folder: string): string | undefined {
  const others = Object.keys(networkInterfaces()).filter((name) => name !== "lo");
  if (others.length > 0) {
    return `n8n calls its makers, so it runs only where loopback is the one network interface. This process also has ${others.join(", ")}. docs/speed.md has the command.`;
  }
  if (!existsSync(fileOf(folder, "bin/n8n"))) {
    return `${folder} has no node_modules/n8n. docs/speed.md says how to install it.`;
  }
}

function fileOf(folder: string, name: string): string {
  return path.resolve(folder, "node_modules/n8n", name);
}

async function launch(folder: string): Promise<() => Promise<void>> {
  const home = temporaryFolder();
  const PATH = [path.resolve(folder, "node/bin"), process.env.PATH].join(path.delimiter);
  const child = spawn("node", [fileOf(folder, "bin/n8n"), "start"], {
    cwd: home,
    env: { ...SETTINGS, PATH, HOME: home, N8N_USER_FOLDER: home },
  });
  process.once("exit", () => child.kill());
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    if (output.includes("Editor is now accessible")) return stop;
    await sleep(100);
  }
  await stop();
  throw new Error(`n8n did not start:\n${output}`);
}

export async function startN8n(browser: Browser, folder: string): Promise<N8n> {
  const refusal = n8nRefusal(folder);
  if (refusal) throw new Error(refusal);
  const stop = await launch(folder);
  const profile = await newProfile(browser);
  const post = async (route: string, data: object): Promise<string> => {
    const reply = await profile.request.post(`${ADDRESS}/rest${route}`, { data });
    if (!reply.ok()) throw new Error(`n8n's ${route}: ${await reply.text()}`);
    return (await reply.json()).data.id;
  };
  await post("/owner/setup", OWNER);
  return {
    ...visitorOf(browser, profile),
    version: JSON.parse(readFileSync(fileOf(folder, "package.json"), "utf8")).version,
    createGrid: async (size) => `${ADDRESS}/workflow/${await post("/workflows", n8nGrid(size))}`,
    close: () => profile.close().finally(stop),
  };
}
