import type { IncomingMessage } from "node:http";

const PEER = "x-switchboard-peer";
const PROXIED = "x-switchboard-proxied";
const PROXY_HEADER = /^(forwarded|x-forwarded-.*|x-real-ip|via)$/;

/**
 * Records who is at the other end of the socket, and whether a proxy is between. It must run before
 * Next, which adds X-Forwarded headers of its own. What a client sends under these names is dropped.
 */
export function markPeer(request: IncomingMessage): void {
  const proxied = Object.keys(request.headers).some((name) => PROXY_HEADER.test(name));
  setHeader(request, PEER, request.socket.remoteAddress ?? "");
  setHeader(request, PROXIED, proxied ? "1" : null);
}

/** A page cannot see its own address, and needs it to lead back there after a sign-in. */
export function markPath(request: IncomingMessage): void {
  setHeader(request, "x-switchboard-path", request.url ?? "/");
}

/** Next refuses a server action whose Origin is not its host, and a proxy may rewrite the host. */
export function acceptPublicOrigin(request: IncomingMessage, publicUrl: URL): void {
  if (request.headers.origin !== publicUrl.origin) return;
  setHeader(request, "x-forwarded-host", publicUrl.host);
}

/** Next reads `headers`, and Hono reads `rawHeaders`. */
function setHeader(request: IncomingMessage, name: string, value: string | null): void {
  if (name in request.headers) {
    delete request.headers[name];
    request.rawHeaders = request.rawHeaders.filter(
      (_, index, raw) => raw[index - (index % 2)]?.toLowerCase() !== name,
    );
  }
  if (value === null) return;
  request.headers[name] = value;
  request.rawHeaders.push(name, value);
}
