// A firewall or a failover can leave a connection open that carries nothing. A time limit on statements
// would also end the long ones, so a quiet connection is judged by asking PostgreSQL over a new one.
import type { Socket } from "node:net";
import pg from "pg";
import { DEFAULT_INTERVALS } from "@/lib/platform/settings/intervals";
import { noteServerError } from "./outage";

/** A process id may be used again, so its start is part of a session's name. */
const SESSION = "pid || ' ' || extract(epoch FROM backend_start)";

const OPEN_SESSION = `
  SELECT ${SESSION} AS session,
    (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE ${SESSION} = ANY($1))
  FROM pg_stat_activity WHERE pid = pg_backend_pid()`;

/** A session that has only just finished may have its answer on the way. */
const WORKING_SESSIONS = `
  SELECT ${SESSION} AS session FROM pg_stat_activity
  WHERE wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - $1 * interval '1 ms'`;

const clients = new Set<WatchedClient>();
/** Sessions that we have lost. PostgreSQL may not know, and would keep their locks. */
const lostSessions = new Set<string>();
let check: Promise<void> | undefined;
let silenceMs = DEFAULT_INTERVALS.silence;

/** Not read from `settings()`, because a backup connects without them. */
export function setSilenceLimit(milliseconds: number): void {
  silenceMs = milliseconds;
}

/** A connection that fails, where a plain one would hang, when the database stops answering on it. */
export class WatchedClient extends pg.Client {
  private session: string | undefined;
  private expectsAnswer = false;
  /** The bytes that had been exchanged when it was last found quiet. */
  private quietAt: number | undefined;

  constructor(protected readonly config: pg.ClientConfig = {}) {
    // The driver's own timeout gives an error that DBOS would not try again after.
    super({ ...config, keepAlive: true, connectionTimeoutMillis: 0 });
    const unanswered = setTimeout(() => this.drop(), 2 * silenceMs).unref();
    this.once("connect", () => {
      clearTimeout(unanswered);
      clients.add(this);
      this.socket.setTimeout(silenceMs).on("timeout", () => this.noteQuiet());
    });
    this.once("end", () => {
      clearTimeout(unanswered);
      clients.delete(this);
    });
    this.on("drain", () => (this.expectsAnswer = false));
    // Whoever is using it learns of the error from their query.
    this.on("error", () => this.session && lostSessions.add(this.session));
    this.connection.on("errorMessage", noteServerError);
  }

  /** Learns which session is its own, and ends those that were lost. Call it once connected. */
  async open(): Promise<void> {
    const lost = [...lostSessions];
    const { rows } = await this.query<{ session: string }>(OPEN_SESSION, [lost]);
    this.session = rows[0]?.session;
    for (const session of lost) lostSessions.delete(session);
  }

  override query: pg.Client["query"] = (...parts: unknown[]): never => this.send(parts) as never;

  protected send(parts: unknown[]): unknown {
    this.expectsAnswer = true;
    return Reflect.apply(super.query, this, parts);
  }

  private get socket(): Socket {
    return this.connection.stream as Socket;
  }

  private get isQuiet(): boolean {
    return this.quietAt === this.socket.bytesRead + this.socket.bytesWritten;
  }

  private noteQuiet(): void {
    // Its goodbye was not answered.
    if (this.socket.writableEnded) return this.drop();
    this.quietAt = this.socket.bytesRead + this.socket.bytesWritten;
    if (!this.expectsAnswer) return;
    this.socket.setTimeout(silenceMs);
    check ??= WatchedClient.dropSilent(this.config).finally(() => (check = undefined));
  }

  private drop(): void {
    const message = "Connection terminated unexpectedly: the database did not answer";
    this.socket.destroy(Object.assign(new Error(message), { code: "ETIMEDOUT" }));
  }

  /** What has silenced one connection has likely silenced the idle ones too, so they go with it. */
  private static async dropSilent(config: pg.ClientConfig): Promise<void> {
    const working = await workingSessions(config.connectionString);
    const suspects = [...clients].filter(
      (client) =>
        client.config.connectionString === config.connectionString &&
        client.isQuiet &&
        !working.has(client.session),
    );
    if (suspects.some((client) => client.expectsAnswer))
      for (const client of suspects) client.drop();
  }
}

/** None, if a new connection gets no answer either. */
async function workingSessions(connectionString?: string): Promise<Set<string | undefined>> {
  const limits = { connectionTimeoutMillis: silenceMs, query_timeout: silenceMs };
  const client = new pg.Client({ connectionString, ...limits }).on("error", () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ session: string }>(WORKING_SESSIONS, [silenceMs / 2]);
    return new Set(rows.map((row) => row.session));
  } catch {
    return new Set();
  } finally {
    void client.end();
  }
}

/** `setUp` is run on each new connection. */
export function createPool(config: pg.PoolConfig, setUp: string): pg.Pool {
  return new pg.Pool({
    Client: WatchedClient,
    ...config,
    onConnect: async (client) => {
      await (client as WatchedClient).open();
      await client.query(setUp);
    },
  });
}
