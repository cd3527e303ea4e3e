import type pg from "pg";
import { WatchedClient } from "./watched-client";

/** Each takes memory in every session, and a statement that is built from its values has no end of texts. */
const MOST_PREPARED = 100;

const names = new Map<string, string>();

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `lean-${names.size}`);
  return names.get(text);
}

/** A look-up by key that takes no lock, and so gives the same on any connection. */
const PLAIN_READ = /^SELECT [\w\s,]+ FROM "\w+"\.\w+\s+WHERE \w+ ?= ?\$1( AND \w+ ?= ?\$2)?$/;

/** The plain reads of this turn of the event loop, by the address of their database. */
const unsent = new Map<string | undefined, ((carrier: LeanClient) => void)[]>();

/**
 * A connection for a library that repeats a few small statements, where planning them and waiting for
 * each costs more than their work. It prepares each once, and sends `BEGIN` together with what follows.
 * The plain reads of one turn of the event loop all travel on one connection.
 */
export class LeanClient extends WatchedClient {
  private isInTransaction = false;

  constructor(config: pg.ClientConfig = {}) {
    super({ ...config, pipeline: true });
  }

  protected override send([text, values, ...rest]: unknown[]): unknown {
    if (typeof text === "string" && Array.isArray(values)) {
      // A library's migrations have no values, and would use up the names.
      const statement = { name: values.length > 0 ? nameOf(text) : undefined, text, values };
      if (rest.length === 0 && !this.isInTransaction && PLAIN_READ.test(text))
        return this.sendWithOthers(statement);
      return super.send([statement, undefined, ...rest]);
    }
    const begins = typeof text === "string" && text.startsWith("BEGIN") && values === undefined;
    if (begins || text === "COMMIT" || text === "ROLLBACK") this.isInTransaction = begins;
    if (!begins) return super.send([text, values, ...rest]);
    const { stream } = this.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    // Without its transaction, nothing more may be sent.
    super.send([text, (error?: Error) => error && stream.destroy(error)]);
    return Promise.resolve({ command: "BEGIN", rowCount: null, rows: [], fields: [] });
  }

  /** The first to ask carries them all. Its own goes last, so it is not given back before they are done. */
  private sendWithOthers(statement: pg.QueryConfig): Promise<unknown> {
    const { connectionString: address } = this.config;
    const reads = unsent.get(address) ?? [];
    if (reads.length === 0) {
      unsent.set(address, reads);
      setImmediate(() => {
        unsent.delete(address);
        this.connection.stream.cork();
        for (const sendOn of reads) sendOn(this);
        this.connection.stream.uncork();
      });
    }
    return new Promise((resolve) => reads.unshift((carrier) => resolve(carrier.query(statement))));
  }
}
