// Reads a mailbox over IMAP, and changes nothing in it.
import type { ImapFlow } from "imapflow";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import type { ServerAddress } from "@/lib/core/server-address";
import { unlessAborted } from "@/lib/platform/egress/guarded-fetch";
import {
  bareHost,
  connectionFailure,
  guardedOptions,
  tlsOptions,
} from "@/lib/platform/egress/server-socket";
import { settings } from "@/lib/platform/settings/settings";

const DAY_MS = 24 * 60 * 60 * 1000;
const SILENCE_MS = 60_000;

export class Mailbox {
  constructor(
    private readonly client: ImapFlow,
    /** While it stays the same, so do the numbers of the messages. */
    readonly validity: string,
    private readonly nextUid: number,
  ) {}

  /** The number after which come the messages that have arrived since then. */
  async lastUidBefore(time: number): Promise<number> {
    // A search goes by whole days in the server's zone, and an arrival by whole seconds.
    const recent = await this.search({ since: new Date(time - 2 * DAY_MS) });
    let first = this.nextUid;
    if (recent.length === 0) return first - 1;
    const range = `${recent[0]}:*`;
    for await (const { uid, internalDate } of this.client.fetch(
      range,
      { internalDate: true },
      { uid: true },
    ))
      if (new Date(internalDate ?? 0).getTime() >= time - (time % 1000))
        first = Math.min(first, uid);
    return first - 1;
  }

  async uidsAfter(last: number): Promise<number[]> {
    // This range always holds the newest message, however old that is.
    return (await this.search({ uid: `${last + 1}:*` })).filter((uid) => uid > last);
  }

  /** Null, like `source`, for a message that has been deleted meanwhile. */
  async size(uid: number): Promise<number | null> {
    const found = await this.client.fetchOne(String(uid), { size: true }, { uid: true });
    return found ? (found.size ?? 0) : null;
  }

  async source(uid: number): Promise<Buffer | null> {
    const found = await this.client.fetchOne(String(uid), { source: true }, { uid: true });
    return (found && found.source) || null;
  }

  private async search(query: Parameters<ImapFlow["search"]>[0]): Promise<number[]> {
    const found = await this.client.search(query, { uid: true });
    if (Array.isArray(found)) return found.sort((a, b) => a - b);
    throw new StepError("email_refused", "The mail server refused to search the mailbox.");
  }
}

/** Whatever goes wrong is thrown as a `StepError`. */
export async function withMailbox(
  server: ServerAddress,
  name: string,
  signal: AbortSignal,
  work: (mailbox: Mailbox) => Promise<void>,
): Promise<void> {
  const { ImapFlow } = await import("imapflow");
  const client = new ImapFlow({
    host: bareHost(server),
    port: server.port,
    secure: server.startsWithTls,
    doSTARTTLS: !server.startsWithTls && server.tls !== "off",
    // These go to every connection, with TLS or without.
    tls: { ...tlsOptions(server), ...guardedOptions(server) },
    auth: { user: server.user, pass: server.password },
    clientInfo: { name: "Switchboard" },
    logger: false,
    disableAutoIdle: true,
    socketTimeout: SILENCE_MS,
    maxResponseSize: settings().limits.fileBytes + MEGABYTE,
  });
  // Whatever is being awaited fails too.
  client.on("error", () => {});
  const read = async (): Promise<void> => {
    await client.connect();
    const { uidValidity, uidNext } = await client.mailboxOpen(name, { readOnly: true });
    await work(new Mailbox(client, String(uidValidity), uidNext));
    await client.logout();
  };
  try {
    await unlessAborted(read(), signal);
  } catch (error) {
    const { responseText } = error as { responseText?: string };
    if (!responseText) throw connectionFailure(error, server);
    throw new StepError("email_refused", `The mail server answered: ${responseText}`);
  } finally {
    client.close();
  }
}
