import type pg from "pg";
import { WatchedClient } from "./watched-client";

/** Each takes memory in every session, and a statement that is built from its values has no end of texts. */
const MOST_PREPARED = 100;

const names = new Map<string, string>();

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MOST_PREPARED) names.set(text, `lean-${names.size}`);
  return names.get(text);
}

/**
 * A connection for a library that repeats a few small statements, where planning them and waiting for
 * each costs more than their work. It prepares each once, and sends `BEGIN` together with what follows.
 */
export class LeanClient extends WatchedClient {
  constructor(config: pg.ClientConfig = {}) {
    super({ ...config, pipeline: true });
  }

  protected override send([text, values, ...rest]: unknown[]): unknown {
    if (typeof text === "string" && Array.isArray(values))
      return super.send([{ name: nameOf(text), text }, values, ...rest]);
    const begins = typeof text === "string" && text.startsWith("BEGIN") && values === undefined;
    if (!begins) return super.send([text, values, ...rest]);
    const { stream } = this.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    // Without its transaction, nothing more may be sent.
    super.send([text, (error?: Error) => error && stream.destroy(error)]);
    return Promise.resolve({ command: "BEGIN", rowCount: null, rows: [], fields: [] });
  }
}
