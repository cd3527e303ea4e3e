import { messageOf, StepError } from "@/lib/core/errors";
import { proxyFor } from "@/lib/platform/settings/proxies";
import { settings } from "@/lib/platform/settings/settings";

const CLOSED_EARLY = "the server closed the connection before its reply was complete";

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ENOTFOUND: "DNS has no address for that name",
  EAI_AGAIN: "the DNS look-up failed",
  EHOSTUNREACH: "there is no route to that host",
  ENETUNREACH: "there is no route to that network",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  ECONNRESET: "the connection was reset",
  EPIPE: CLOSED_EARLY,
  UND_ERR_SOCKET: CLOSED_EARLY,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: CLOSED_EARLY,
  ERR_SSL_WRONG_VERSION_NUMBER: "the server does not speak TLS on that port, so try http://",
  ERR_SSL_PACKET_LENGTH_TOO_LONG: "the server does not speak TLS on that port, so try http://",
};

/** What to throw for a failed exchange. It names only the host: a URL's query may hold a secret. */
export function networkError(error: unknown, url: URL, signal?: AbortSignal | null): unknown {
  if (signal?.aborted) return signal.reason;
  if (error instanceof StepError) return error;
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  const proxy = proxyFor(url, settings().proxies);
  const way = proxy ? ` through the proxy at ${new URL(proxy).host}` : "";
  const [, refusal] = /^Proxy .*?\((\d{3})\)/.exec(messageOf(cause)) ?? [];
  if (refusal) {
    const message = `The call to ${url.host}${way} failed: the proxy answered ${refusal}.`;
    return new StepError("connection_failed", message);
  }
  if (code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED") {
    return new StepError("invalid_request", `The request cannot be sent: ${messageOf(cause)}.`);
  }
  const message = `The call to ${url.host}${way} failed: ${describeCause(code, cause)}`;
  return new StepError("connection_failed", code ? `${message} (${code}).` : `${message}.`);
}

export function describeCause(code: string, cause: unknown): string {
  const known = CAUSES[code];
  if (known) return known;
  const detail = messageOf(cause).trim();
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code))
    return `TLS could not be set up: ${detail}. To trust a private authority, set NODE_EXTRA_CA_CERTS`;
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return `TLS could not be set up: ${detail}`;
  return /^Z_|^ERR__ERROR/.test(code) ? `the reply could not be decompressed: ${detail}` : detail;
}
