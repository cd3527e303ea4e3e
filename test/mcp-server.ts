import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler, Server as ModernServer } from "@modelcontextprotocol/server";
import { InMemoryEventStore } from "@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export interface TestTool {
  description?: string;
  inputSchema?: unknown;
  annotations?: object;
  /** Gives a result, or its text. `extra` is what the SDK hands a handler. */
  run?: (given: any, extra: any) => unknown;
}

export interface McpOptions {
  /** Speaks only the revision 2026-07-28, through the second version of the SDK. */
  modern?: boolean;
  stateless?: boolean;
  /** Replies are JSON, not streams of events. */
  json?: boolean;
  resumable?: boolean;
  pageSize?: number;
}

export interface TestMcpServer {
  origin: string;
  /** Streamable HTTP. The old transport is at `/sse`. */
  url: string;
  /** `what` is the JSON-RPC method, or else the HTTP one. */
  requests: { what: string; path: string; headers: IncomingHttpHeaders; text: string }[];
  calls: { name: string; arguments: unknown; session?: string }[];
  sessions: Map<string, StreamableHTTPServerTransport>;
  close(): Promise<unknown>;
}

const running = new Set<TestMcpServer>();

export const says = (text: string) => ({ content: [{ type: "text", text }] });

/** A server of the official SDK, on loopback. A tool with no `run` echoes its arguments. */
export async function startMcpServer(
  tools: Record<string, TestTool>,
  options: McpOptions = {},
): Promise<TestMcpServer> {
  const sessions: TestMcpServer["sessions"] = new Map();
  const requests: TestMcpServer["requests"] = [];
  const calls: TestMcpServer["calls"] = [];

  async function newTransport(): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: options.stateless ? undefined : randomUUID,
      enableJsonResponse: options.json,
      ...(options.resumable && { eventStore: new InMemoryEventStore(), retryInterval: 1 }),
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await serverOf(tools, calls, options).connect(transport);
    return transport;
  }

  const http = createServer(async (incoming, response) => {
    const { method = "", url: path = "", headers } = incoming;
    const text = await readText(incoming).catch(() => "");
    const body = JSON.parse(text || "null");
    requests.push({ what: body?.method ?? method, path, headers, text });
    if (options.modern) {
      const handler = createMcpHandler(() => serverOf(tools, calls, options), {
        legacy: "reject",
        responseMode: options.json ? "auto" : "sse",
      });
      const serve = (request) => handler.fetch(request, { parsedBody: body });
      return getRequestListener(serve, { overrideGlobalObjects: false })(incoming, response);
    }
    if (path === "/sse" && method === "GET")
      return serverOf(tools, calls, options).connect(new SSEServerTransport("/messages", response));
    const id = headers["mcp-session-id"] as string | undefined;
    const transport = path === "/mcp" && (id ? sessions.get(id) : await newTransport());
    if (transport) await transport.handleRequest(incoming, response, body ?? undefined);
    else response.writeHead(404).end();
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const close = () => {
    running.delete(server);
    http.closeAllConnections();
    return once(http.close(), "close");
  };
  const server: TestMcpServer = { origin, url: `${origin}/mcp`, requests, calls, sessions, close };
  running.add(server);
  return server;
}

function serverOf(
  tools: Record<string, TestTool>,
  calls: TestMcpServer["calls"],
  { pageSize = 1000, modern }: McpOptions,
): any {
  const Class = modern ? ModernServer : Server;
  const server: any = new Class({ name: "test", version: "1" }, { capabilities: { tools: {} } });
  const listed = Object.entries(tools).map(
    ([name, { description, annotations, inputSchema = { type: "object" } }]) => ({
      name,
      description,
      annotations,
      inputSchema,
    }),
  );
  server.setRequestHandler(modern ? "tools/list" : ListToolsRequestSchema, ({ params }): any => {
    const end = Number(params?.cursor ?? 0) + pageSize;
    return {
      tools: listed.slice(end - pageSize, end),
      ...(end < listed.length && { nextCursor: String(end) }),
    };
  });
  server.setRequestHandler(
    modern ? "tools/call" : CallToolRequestSchema,
    async ({ params }, extra): Promise<any> => {
      calls.push({ name: params.name, arguments: params.arguments, session: extra.sessionId });
      const { run = (given) => JSON.stringify(given) } = tools[params.name]!;
      const result = await run(params.arguments, modern ? extra.mcpReq : extra);
      return typeof result === "string" ? says(result) : result;
    },
  );
  return server;
}

export async function closeMcpServers(): Promise<void> {
  await Promise.all([...running].map((server) => server.close()));
}
