import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, StartError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { acceptPublicOrigin, markPath, markPeer } from "./peer-headers";
import { securityHeaders, setPagePolicy } from "./security-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface Routes {
  api: Parameters<typeof getRequestListener>[0];
  /** Null when only the API is served. */
  pages: Handler | null;
  publicUrl: string;
}

export interface Listener {
  server: Server;
  port: number;
  /** Requests that came before this is called have waited, and are answered now. */
  serve(routes: Routes): void;
  close(): Promise<void>;
}

/** Longer than the minute for which most proxies keep an idle connection. */
const KEEP_ALIVE_MS = 65_000;

/** For requests in flight at a stop. Event streams never end by themselves. */
const CLOSING_GRACE_MS = 1000;

const API_PATH = /^\/(api\/|openapi\.json(\?|$))/;
const EMBED_PATH = /^\/embed\/([\w-]+)\/([\w-]+)(\?|$)/;

/** Takes the port, before anything slow is started. */
export async function listen(host: string, port: number): Promise<Listener> {
  let open: (handler: Handler) => void;
  const opened = new Promise<Handler>((resolve) => (open = resolve));
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    markPeer(request);
    opened.then((handler) => handler(request, response)).catch((error) => fail(response, error));
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new StartError(whyNotListening(error, host, port));
  }
  return {
    server,
    port: (server.address() as AddressInfo).port,
    serve: (routes) => open(route(routes)),
    close: () => close(server),
  };
}

function route({ api, pages, publicUrl }: Routes): Handler {
  // Next needs the real Request and Response classes.
  const handleApi = getRequestListener(api, { overrideGlobalObjects: false });
  const publicAddress = new URL(publicUrl);
  const headers = securityHeaders(publicAddress);
  return async (request, response) => {
    response.setHeaders(headers);
    if (!pages || API_PATH.test(request.url ?? "")) return handleApi(request, response);
    acceptPublicOrigin(request, publicAddress);
    markPath(request);
    setPagePolicy(request, response, await framersOf(request));
    return pages(request, response);
  };
}

/** An embedded chat is the only page that another site may frame. */
async function framersOf({ url = "" }: IncomingMessage): Promise<string[]> {
  const [, projectId, workflowId] = EMBED_PATH.exec(url) ?? [];
  if (!workflowId) return [];
  const { framingOrigins } = await import("@/lib/features/embed/frame");
  return framingOrigins(projectId, workflowId);
}

function fail(response: ServerResponse, error: unknown): void {
  log().error(error, "A request failed.");
  if (response.headersSent) response.destroy();
  else response.writeHead(500).end();
}

async function close(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, CLOSING_GRACE_MS))]);
  server.closeAllConnections();
}

function whyNotListening(error: unknown, host: string, port: number): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case "EADDRINUSE":
      return `Port ${port} is already in use. Stop what is using it, or set PORT to another.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Set PORT to 1024 or more.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `SWITCHBOARD_HOST must be an address of this machine, not "${host}".`;
    default:
      return `Cannot listen on ${host}, port ${port} (SWITCHBOARD_HOST, PORT): ${messageOf(error)}.`;
  }
}
