import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import type { CollectionView, Findings } from "@/lib/ai/knowledge/views";
import type { Server } from "@/test/process";

export interface RetrievalSet {
  docs: Record<string, string>;
  queries: Record<string, string>;
  qrels: Record<string, Record<string, number>>;
}

export function readSet(folder: string, name: string): RetrievalSet {
  return JSON.parse(gunzipSync(readFileSync(path.join(folder, `${name}.json.gz`))).toString());
}

export function report(line: string, isMet: boolean): void {
  console.log(isMet ? line : `${line} (MISSED)`);
  if (!isMet) process.exitCode = 1;
}

/** One collection in a project of its own. */
export class BenchCollection {
  id = "";
  private projectId = "";

  constructor(public server: Server) {}

  async create(name: string): Promise<this> {
    this.projectId = (await this.call<{ id: string }>("/projects", { name })).id;
    this.id = (
      await this.call<CollectionView>(`/projects/${this.projectId}/collections`, { name })
    ).id;
    return this;
  }

  async call<Reply>(address: string, body?: object): Promise<Reply> {
    const response = await fetch(`${this.server.url}/api/v1${address}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${this.server.adminKey}` },
      body: body instanceof FormData ? body : body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${address}: ${await response.text()}`);
    return (await response.json()) as Reply;
  }

  async add(files: Iterable<[name: string, text: string]>): Promise<CollectionView> {
    for (const [name, text] of files) {
      const form = new FormData();
      form.set("file", new Blob([text]), name);
      await this.call(`/collections/${this.id}/documents`, form);
    }
    return this.settled();
  }

  async embedWith(connection: object): Promise<void> {
    const body = { name: "Vectors", kind: "embedding", ...connection };
    await this.call(`/projects/${this.projectId}/llm-configs`, body);
    await this.settled();
  }

  async settled(): Promise<CollectionView> {
    for (; ; await sleep(500)) {
      const view = await this.call<CollectionView>(`/collections/${this.id}`);
      if (view.documents.failed > 0 || view.vectors_error) throw new Error(JSON.stringify(view));
      if (view.documents.indexing === 0) return view;
    }
  }

  async search(query: string, limit: number): Promise<Findings["data"]> {
    const found = await this.call<Findings>(`/collections/${this.id}/search`, { query, limit });
    if (found.warnings[0]) throw new Error(found.warnings[0].message);
    return found.data;
  }
}
