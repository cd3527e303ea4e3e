import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Browser } from "@playwright/test";
import { line, set, superAgent } from "@/test/documents";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { runCommand, temporaryFolder } from "@/test/process";
import { openSite, type Site } from "../pages/site";
import { copyRun } from "../runs/stored-runs";
import { INPUT, publish, publishAll } from "../workloads";

/** A project with 100 workflows, a front door and 5,000 stored runs, each times `scale`. */
export interface Company extends Site {
  scale: number;
  doorId: string;
  modelUrl: string;
  /** The path of the project in the API. */
  at: string;
  /** Any request to the API. Gives the reply as text, and throws if that does not hold `expected`. */
  send(method: string, path: string, expected: string, body?: object): Promise<string>;
  /** Runs `switchboard` against the server. */
  command(words: string[], projectId?: string): Promise<string>;
}

const SUBJECTS = "invoice leave laptop parcel contract visa payroll parking badge lease".split(" ");

export function subjectOf(index: number): string {
  return `${SUBJECTS[index % 10]} ${SUBJECTS[Math.floor(index / 10) % 10]} number${index}`;
}

export function toolsOf(count: number): object[] {
  return Array.from({ length: count }, (_, index) =>
    line(`Tool ${index}`, [set("answer", { n: "{{ input.message }}" })], {
      description: `Looks up the ${subjectOf(index)}.`,
    }),
  );
}

export function folderOf(texts: string[], extension: string): string {
  const folder = temporaryFolder();
  texts.forEach((text, index) => writeFileSync(path.join(folder, `${index}.${extension}`), text));
  return folder;
}

export async function openCompany(
  browser: Browser,
  modelUrl: string,
  scale: number,
): Promise<Company> {
  const site = await openSite(browser);
  const { post, projectId, home } = site;
  const { origin } = new URL(home);
  const at = `/projects/${projectId}`;
  await post(`${at}/llm-configs`, { name: "Scripted", base_url: modelUrl, model: "scripted" });
  await publishAll(post, projectId, toolsOf(100 * scale));
  const triggers = [{ id: "hook", type: "webhook" }];
  const doorId = await publish(post, projectId, line("Door", [superAgent()], { triggers }));
  const { id } = await post(`/workflows/${doorId}/executions`, { input: INPUT, wait: true });
  await copyRun(site.database.options.connectionString ?? "", id, 1250 * scale);

  async function send(
    method: string,
    path: string,
    expected: string,
    body?: object,
  ): Promise<string> {
    const reply = await fetch(path.startsWith("/") ? `${origin}/api/v1${path}` : path, {
      method,
      headers: {
        authorization: `Bearer ${TEST_ADMIN_KEY}`,
        accept: "application/json, text/event-stream",
        ...(!(body instanceof FormData) && { "content-type": "application/json" }),
      },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok || !text.includes(expected)) throw new Error(`${path}: ${text.slice(0, 500)}`);
    return text;
  }
  async function command(words: string[], project = projectId): Promise<string> {
    const server = ["--url", origin, "--key", TEST_ADMIN_KEY, "--project", project];
    const { code, stdout, stderr } = await runCommand([...words, ...server]);
    if (code !== 0) throw new Error(`switchboard ${words[0]}: ${stderr}${stdout}`);
    return stdout;
  }
  return { ...site, scale, doorId, modelUrl, at, send, command };
}
