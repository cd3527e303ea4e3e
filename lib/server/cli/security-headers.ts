import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

const POLICY = "content-security-policy";

/** What every reply is sent with, unless its route says otherwise. */
export function securityHeaders(publicUrl: URL): Map<string, string> {
  const headers = new Map([
    [POLICY, "default-src 'none'; frame-ancestors 'none'"],
    ["x-content-type-options", "nosniff"],
    ["x-frame-options", "DENY"],
    // Addresses hold one-time tokens. With `no-referrer`, our own forms would lose their Origin.
    ["referrer-policy", "same-origin"],
    ["permissions-policy", "camera=(), microphone=(), geolocation=(), payment=(), usb=()"],
  ]);
  if (publicUrl.protocol === "https:") headers.set("strict-transport-security", "max-age=31536000");
  // Anywhere else, a browser ignores the header and logs an error.
  if (isSecureContext(publicUrl)) headers.set("cross-origin-opener-policy", "same-origin");
  return headers;
}

function isSecureContext({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/**
 * Next reads the nonce from the request's policy, and puts it on the scripts that it writes.
 * `framers` are the origins that may frame the page.
 */
export function setPagePolicy(
  request: IncomingMessage,
  response: ServerResponse,
  framers: string[] = [],
): void {
  if (framers.length > 0) response.removeHeader("x-frame-options");
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'self'",
    // Ajv, which checks schemas and forms as they are typed, compiles each schema to a function.
    `script-src 'self' 'nonce-${nonce}' 'unsafe-eval'`,
    // The canvas and the popovers are placed by `style` attributes, which can have no nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "frame-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${framers.join(" ") || "'none'"}`,
  ].join("; ");
  request.headers[POLICY] = policy;
  response.setHeader(POLICY, policy);
}
