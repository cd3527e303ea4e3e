import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface ServiceRequest {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: string;
  bytes: Buffer;
  /** Settles when the exchange is over, either way. */
  closed: Promise<unknown>;
}

export interface ServiceReply {
  status?: number;
  headers?: Record<string, string>;
  /** Text and bytes are sent as they are, anything else as JSON. */
  body?: unknown;
}

export interface Service {
  url: string;
  requests: ServiceRequest[];
  paths(): string[];
}

const closers: (() => Promise<unknown>)[] = [];

/** An outside web service, on loopback. By default it answers `{ path }`. */
export async function startService(
  handle: (
    request: ServiceRequest,
  ) => ServiceReply | void | Promise<ServiceReply | void> = () => {},
): Promise<Service> {
  const requests: ServiceRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const closed = once(response, "close");
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const request = { method, url, headers, closed, bytes, body: bytes.toString() };
    requests.push(request);
    const { status = 200, body = { path: url }, ...reply } = (await handle(request)) ?? {};
    response.writeHead(status, { "content-type": "application/json", ...reply.headers });
    response.end(
      typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => {
    server.closeAllConnections();
    return once(server.close(), "close");
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, paths: () => requests.map((request) => request.url) };
}

export async function closeServices(): Promise<void> {
  await Promise.all(closers.splice(0).map((close) => close()));
}

/** A promise that a test opens by hand, to hold a reply back or to learn that a request came. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

export const NEVER = new Promise<never>(() => {});
