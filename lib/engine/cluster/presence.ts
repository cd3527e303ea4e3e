import pg from "pg";

/** The first half of every executor's advisory lock; the second is a hash of its id. */
export const EXECUTOR_LOCKS = 0x5342_0001;

export const DEPARTURES_CHANNEL = "switchboard_departures";

/**
 * Shows other processes that this one lives, on a connection of its own. Its lock goes with the
 * process, which tells a death at once; its heartbeat tells a freeze or a lost machine.
 */
export class Presence {
  private client: pg.Client | undefined;

  constructor(
    private readonly databaseUrl: string,
    private readonly executorId: string,
    /** By channel. */
    private readonly listeners: Record<string, (payload: string) => void>,
  ) {}

  /** Connects again first if the connection was lost. */
  async beat(): Promise<void> {
    try {
      this.client ??= await this.connect();
      await this.client.query(
        `INSERT INTO executors (id, heartbeat_at) VALUES ($1, now())
         ON CONFLICT (id) DO UPDATE SET heartbeat_at = now()`,
        [this.executorId],
      );
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Tells the others that this process does no more, and that its runs are theirs. */
  async leave(): Promise<void> {
    // If this fails, they find out as they would of a crash.
    await this.client
      ?.query(
        `WITH gone AS (UPDATE executors SET has_left = true WHERE id = $1) SELECT pg_notify($2, '')`,
        [this.executorId, DEPARTURES_CHANNEL],
      )
      .catch(() => {});
    await this.close();
  }

  private async close(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.end().catch(() => {});
  }

  private async connect(): Promise<pg.Client> {
    const client = new pg.Client({
      connectionString: this.databaseUrl,
      keepAlive: true,
      query_timeout: 10_000,
      connectionTimeoutMillis: 10_000,
    });
    client.on("error", () => {
      if (this.client === client) void this.close();
    });
    client.on("notification", ({ channel, payload = "" }) => this.listeners[channel]?.(payload));
    try {
      await client.connect();
      await client.query("SELECT pg_advisory_lock($1, hashtext($2))", [
        EXECUTOR_LOCKS,
        this.executorId,
      ]);
      for (const channel of Object.keys(this.listeners)) await client.query(`LISTEN ${channel}`);
      return client;
    } catch (error) {
      await client.end().catch(() => {});
      throw error;
    }
  }
}
