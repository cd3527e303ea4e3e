import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import OpenAI from "openai";
import { afterAll, beforeAll } from "vitest";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { listen, type Listener } from "@/lib/server/cli/serve";
import type { Api } from "./api-client";
import { useRuntime } from "./runtime";

export interface ServedApi {
  api: Api;
  url: () => string;
  /** A new key of the project, a member's unless `more` says otherwise. */
  key: (project: { id: string }, more?: object) => Promise<string>;
  openAi: (project: { id: string }, key: string) => OpenAI;
  mcp: (project: { id: string }, key: string) => Promise<Client>;
}

/** `useRuntime` on a loopback port, for clients that need real HTTP. */
export function useServedApi(): ServedApi {
  const api = useRuntime();
  const clients: Client[] = [];
  let listener: Listener;
  let keys = 0;
  const url = () => `http://127.0.0.1:${listener.port}`;
  beforeAll(async () => {
    listener = await listen("127.0.0.1", 0);
    setSettings({ ...settings(), url: url() });
    const forward = (request: Request) => {
      const { method, headers, body, signal } = request;
      const init = { method, headers, body, signal, duplex: "half" };
      return api.send(request.url.slice(url().length), init);
    };
    listener.serve({ api: forward, pages: null, publicUrl: url() });
  });
  afterAll(async () => {
    await Promise.all(clients.map((client) => client.close()));
    listener.server.closeAllConnections();
    await listener.close();
  });
  return {
    api,
    url,
    async key({ id }, more) {
      const body = { name: `Key ${++keys}`, role: "member", ...more };
      return (await api.ok("POST", `/projects/${id}/keys`, body)).key;
    },
    openAi: ({ id }, apiKey) =>
      new OpenAI({ baseURL: `${url()}/api/v1/projects/${id}/openai`, apiKey }),
    async mcp({ id }, key) {
      const client = new Client({ name: "test", version: "1" });
      const requestInit = { headers: { authorization: `Bearer ${key}` } };
      const address = new URL(`${url()}/api/v1/projects/${id}/mcp`);
      await client.connect(new StreamableHTTPClientTransport(address, { requestInit }));
      clients.push(client);
      return client;
    },
  };
}
