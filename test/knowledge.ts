import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Body, Project, Reply } from "./api-client";
import { TEST_ADMIN_KEY } from "./keys";

let count = 0;

export class Collection {
  constructor(
    private readonly api: Api,
    readonly id: string,
  ) {}

  async tryPut(path: string, content: string | Uint8Array, fields = {}): Promise<Reply> {
    const body = new FormData();
    for (const [field, value] of Object.entries({ path, ...fields }))
      body.set(field, String(value));
    body.set("file", new Blob([content as BlobPart]), "upload");
    const headers = { authorization: `Bearer ${TEST_ADMIN_KEY}` };
    const address = `/api/v1/collections/${this.id}/documents`;
    const response = await this.api.request(address, { method: "POST", headers, body });
    return { status: response.status, body: await response.json() };
  }

  async put(path: string, content: string | Uint8Array, fields = {}): Promise<Body> {
    const reply = await this.tryPut(path, content, fields);
    if (reply.status !== 201) throw new Error(`Upload of ${path}: ${JSON.stringify(reply)}`);
    return reply.body;
  }

  /** The collection, once nothing in it is being indexed. */
  async settled(): Promise<Body> {
    for (;;) {
      const collection = await this.api.ok("GET", `/collections/${this.id}`);
      if (collection.documents.indexing === 0) return collection;
      await sleep(25);
    }
  }

  async search(query: string, more = {}): Promise<Body[]> {
    return (await this.api.ok("POST", `/collections/${this.id}/search`, { query, ...more })).data;
  }

  async paths(query: string, more = {}): Promise<string[]> {
    return (await this.search(query, more)).map(({ path }) => path);
  }

  async documents(): Promise<Body[]> {
    return (await this.api.ok("GET", `/collections/${this.id}/documents`)).data;
  }
}

/** With its `files` indexed. */
export async function newCollection(
  { api, id }: Project,
  body = {},
  files: Record<string, string | Uint8Array> = {},
): Promise<Collection> {
  const named = { name: `Collection ${++count}`, ...body };
  const collection = new Collection(
    api,
    (await api.ok("POST", `/projects/${id}/collections`, named)).id,
  );
  for (const [path, content] of Object.entries(files)) await collection.put(path, content);
  await collection.settled();
  return collection;
}
