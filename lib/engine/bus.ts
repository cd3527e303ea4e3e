import { messageOf } from "@/lib/core/errors";
import { database } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";

export const BUS_CHANNEL = "switchboard";

/** A NOTIFY holds up every other commit, so messages are gathered and sent apart from the writes. */
const GATHER_MS = 25;
/** PostgreSQL takes 8000 bytes in a notification, some of which name the sender. */
const MOST_BYTES = 7800;
const NOTIFY = "SELECT pg_notify($1, unnest($2::text[]))";

/** Carries small messages to the other processes, in order. Any may be lost, so each has a sweep behind it. */
export class Bus {
  private readonly listeners = new Map<string, (message: never, from: string) => void>();
  private readonly pool = database().pool;
  private unsent: string[] = [];
  private sending = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private count = 0;
  private isClosed = false;

  constructor(private readonly processId: string) {}

  /** Listens to the others on a topic, and returns the way to send them a message on it. */
  topic<Message>(
    name: string,
    listener: (message: Message, from: string) => void,
  ): (message: Message) => void {
    this.listeners.set(name, listener);
    return (message) => {
      if (this.isClosed) return;
      this.unsent.push(JSON.stringify([name, message]));
      this.timer ??= setTimeout(() => void this.flush(), GATHER_MS);
    };
  }

  receive(payload: string): void {
    const [from, , messages] = JSON.parse(payload) as [string, number, [string, never][]];
    if (from === this.processId || this.isClosed) return;
    for (const [name, message] of messages) this.listeners.get(name)?.(message, from);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.flush();
  }

  private flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.sending = this.sending.then(async () => {
      const values = [BUS_CHANNEL, this.takePayloads()];
      if (values[1]?.length === 0) return;
      // Tried once: after an outage they would be out of date.
      await this.pool.query({ name: "notify", text: NOTIFY, values }).catch((error: unknown) => {
        log().debug(`Could not notify other processes: ${messageOf(error)}`);
      });
    }));
  }

  private takePayloads(): string[] {
    const batches: string[][] = [];
    let room = 0;
    for (const message of this.unsent.splice(0)) {
      const bytes = Buffer.byteLength(message) + 1;
      if (bytes > room) {
        batches.push([]);
        room = MOST_BYTES;
      }
      batches.at(-1)?.push(message);
      room -= bytes;
    }
    // PostgreSQL drops a payload that equals an earlier one of its transaction, hence the count.
    return batches.map((batch) => `["${this.processId}",${this.count++},[${batch.join()}]]`);
  }
}
