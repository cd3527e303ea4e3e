import type { Browser } from "@playwright/test";
import { temporaryFolder } from "@/test/process";
import { ADDRESS, launchN8n, N8N, OWNER } from "../n8n";
import { n8nGrid } from "../n8n-workflow";
import { versionOf } from "../peer";
import { newProfile, type Visitor, visitorOf } from "./site";

export interface N8n extends Visitor {
  version: string;
  /** Gives the address of its editor. */
  createGrid(size: number): Promise<string>;
  close(): Promise<void>;
}

export async function startN8n(browser: Browser, folder: string): Promise<N8n> {
  const { stop } = await launchN8n(folder, temporaryFolder());
  const profile = await newProfile(browser);
  const post = async (route: string, data: object): Promise<string> => {
    const reply = await profile.request.post(`${ADDRESS}/rest${route}`, { data });
    if (!reply.ok()) throw new Error(`n8n's ${route}: ${await reply.text()}`);
    return (await reply.json()).data.id;
  };
  await post("/owner/setup", OWNER);
  return {
    ...visitorOf(browser, profile),
    version: versionOf(folder, N8N),
    createGrid: async (size) => `${ADDRESS}/workflow/${await post("/workflows", n8nGrid(size))}`,
    close: () => profile.close().finally(stop),
  };
}
