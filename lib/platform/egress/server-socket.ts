// The guarded way out to a database or a mail server.
import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { messageOf, StepError } from "@/lib/core/errors";
import { settings } from "@/lib/platform/settings/settings";
import { checkLiteralAddress, guardedLookup } from "./address-guard";
import { caughtUp } from "./after-pause";
import { unlessAborted } from "./guarded-fetch";
import { describeCause } from "./network-error";
import type { ServerAddress } from "@/lib/core/server-address";

export function bareHost({ host }: ServerAddress): string {
  return host.replace(/^\[|\]$/g, "");
}

/** For `net.connect`, which then reaches only addresses that the guard has passed. */
export function guardedOptions(server: ServerAddress): {
  lookup: ReturnType<typeof guardedLookup>;
} {
  const url = new URL(`http://${server.host}:${server.port}`);
  checkLiteralAddress(url, settings().allowHosts);
  return { lookup: guardedLookup(url, settings().allowHosts) };
}

export function tlsOptions(server: ServerAddress): ConnectionOptions {
  const host = bareHost(server);
  const rejectUnauthorized = server.tls === "verified";
  return { host, rejectUnauthorized, ...(!isIP(host) && { servername: host }) };
}

/**
 * Gives `work` a connection for its driver, and cuts it when the work ends or `signal` aborts.
 * `trusted` exempts an address that the operator gave from the guard.
 */
export async function withSocket<Result>(
  server: ServerAddress,
  { signal, trusted = false }: { signal: AbortSignal; trusted?: boolean },
  work: (socket: Socket) => Promise<Result>,
): Promise<Result> {
  await caughtUp();
  signal.throwIfAborted();
  const guard = trusted ? {} : guardedOptions(server);
  const socket = connect({ host: bareHost(server), port: server.port, noDelay: true, ...guard });
  // The driver reports an error while it listens. One that comes later must not end the process.
  socket.on("error", () => {});
  try {
    await once(socket, "connect", { signal });
    return await unlessAborted(work(socket), signal);
  } catch (error) {
    throw signal.aborted ? signal.reason : connectionFailure(error, server);
  } finally {
    socket.destroy();
  }
}

export function connectionFailure(error: unknown, { host, port }: ServerAddress): StepError {
  if (error instanceof StepError) return error;
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  const detail = messageOf(cause);
  let reason = `${describeCause(code, cause).replace(/\.$/, "")}.`;
  if (/wrong version number|packet length too long/i.test(detail))
    reason = "that port does not begin with TLS, so leave the s out of the address's scheme.";
  else if (/certificate/i.test(detail))
    reason = `${detail}. To trust a private authority, set NODE_EXTRA_CA_CERTS. To encrypt without checking, end the address with ?sslmode=require.`;
  else if (/not support (SSL|secure|STARTTLS)|with STARTTLS/i.test(detail))
    reason = "the server offers no TLS. To go without it, end the address with ?sslmode=disable.";
  return new StepError("connection_failed", `The connection to ${host}:${port} failed: ${reason}`);
}
