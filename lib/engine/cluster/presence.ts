import pg from "pg";
import { WatchedClient } from "@/lib/platform/db/watched-client";
import { settings } from "@/lib/platform/settings/settings";
import { BUS_CHANNEL, type Bus } from "../bus";

/** The first half of every process's advisory lock; the second is a hash of its id. */
export const PROCESS_LOCKS = 0x5342_0001;

/**
 * Shows other processes that this one lives, on a connection of its own. Its lock goes with the
 * process, which tells a death at once; its heartbeat tells a freeze or a lost machine.
 */
export class Presence {
  private client: pg.Client | undefined;
  private hasLeft = false;
  private missedAt = -Infinity;

  constructor(
    private readonly databaseUrl: string,
    private readonly processId: string,
    /** It receives on the same connection. */
    private readonly bus: Bus,
  ) {}

  /** What kept this process from beating may have kept the others too. They get time to beat again. */
  get isSteady(): boolean {
    return Date.now() - this.missedAt > settings().intervals.reconnect;
  }

  /** Connects again first if the connection was lost. */
  async beat(): Promise<void> {
    const wasConnected = this.client !== undefined;
    try {
      this.client ??= await this.connect();
      await this.client.query(
        `INSERT INTO executors (id, heartbeat_at) VALUES ($1, now())
         ON CONFLICT (id) DO UPDATE SET heartbeat_at = now()`,
        [this.processId],
      );
    } catch (error) {
      // A refused write, as on a full disk, leaves the session sound, and its lock must stay.
      if (!(error instanceof pg.DatabaseError && error.severity === "ERROR")) await this.close();
      // Without its lock this process counts as dead, so it does not wait for the next beat.
      if (wasConnected && !this.client && !this.hasLeft) return this.beat();
      this.missedAt = Date.now();
      throw error;
    }
  }

  /** Notes that this process does no more, and that its runs are the others'. */
  async leave(): Promise<void> {
    this.hasLeft = true;
    // If this fails, they find out as they would of a crash.
    const text = "UPDATE executors SET has_left = true WHERE id = $1";
    await this.client?.query(text, [this.processId]).catch(() => {});
    await this.close();
  }

  private async close(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.end().catch(() => {});
  }

  private async connect(): Promise<pg.Client> {
    const client = new WatchedClient({ connectionString: this.databaseUrl, query_timeout: 10_000 });
    client.on("error", () => {
      if (this.client === client) void this.close();
    });
    client.on("notification", ({ payload }) => payload && this.bus.receive(payload));
    try {
      await client.connect();
      await client.open();
      await client.query("SELECT pg_advisory_lock($1, hashtext($2))", [
        PROCESS_LOCKS,
        this.processId,
      ]);
      await client.query(`LISTEN ${BUS_CHANNEL}`);
      return client;
    } catch (error) {
      await client.end().catch(() => {});
      throw error;
    }
  }
}
