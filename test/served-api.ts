import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as EarlierClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as EarlierTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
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
  /** A client of the SDK's second version for the 2026 revision, and of its first for the earlier one. */
  mcp: (
    project: { id: string },
    key: string,
    revision?: string,
    path?: string,
  ) => Promise<Client | EarlierClient>;
}

/** `useRuntime` on a loopback port, for clients that need real HTTP. */
export function useServedApi(): ServedApi {
  const api = useRuntime();
  const clients: (Client | EarlierClient)[] = [];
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
    async mcp({ id }, key, revision = "2026-07-28", path = "mcp") {
      const info = { name: "test", version: "1" };
      const [client, Transport] =
        revision < "2026"
          ? [new EarlierClient(info), EarlierTransport]
          : [
              new Client(info, { versionNegotiation: { mode: { pin: revision } } }),
              StreamableHTTPClientTransport,
            ];
      const requestInit = { headers: { authorization: `Bearer ${key}` } };
      const address = new URL(`${url()}/api/v1/projects/${id}/${path}`);
      await client.connect(new Transport(address, { requestInit }));
      clients.push(client);
      return client;
    },
  };
}
