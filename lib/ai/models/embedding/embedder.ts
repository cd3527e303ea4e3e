import { createHash } from "node:crypto";
import { sharedRead } from "@/lib/platform/db/together";
import {
  optionsOf,
  stateOf,
  type ConnectionRow,
  type ConnectionState,
} from "@/lib/projects/stored-connection";
import { localEmbed, localIdentity } from "./local-embedder";
import { serverEmbed } from "./server-embedder";
import { unitVector } from "@/lib/ai/search/vector-index";

export interface Embedder {
  /** The connection's. */
  name: string;
  /** Differs whenever the vectors would, so store it with them. */
  identity: string;
  /** A unit vector for each text, of any number of texts. Throws a `StepError`, and never retries. */
  embed: (texts: string[], signal: AbortSignal) => Promise<Float32Array[]>;
}

/** The project's default embedding connection as it is now, or null if it has none. */
export async function openEmbedder(projectId: string): Promise<Embedder | null> {
  const [row] = await sharedRead<ConnectionRow>({
    name: "embedding-connection",
    text: `SELECT id, project_id AS "projectId", name, options, secrets, trusted FROM connections
           WHERE project_id = $1 AND kind = 'embedding' AND is_default`,
    values: [projectId],
  });
  if (!row) return null;
  // Its key is read only for a request, so that a damaged one leaves search by words working.
  const connection: ConnectionState = {
    options: optionsOf(row),
    trusted: row.trusted,
    get secrets() {
      return stateOf(row).secrets;
    },
  };
  return embedderOf(row.name, connection, row.id);
}

/** With the `id` of a saved connection, requests keep to its limits. */
export async function embedderOf(
  name: string,
  connection: ConnectionState,
  id?: string,
): Promise<Embedder> {
  const { api, base_url, model, extra_body } = connection.options;
  const isLocal = api === "local";
  const source = isLocal ? await localIdentity(model ?? "") : [base_url, model, extra_body];
  // A local batch is small, so that a query soon gets its turn between two of them.
  const batchSize = isLocal ? 8 : 32;
  return {
    name,
    identity: createHash("sha256").update(JSON.stringify(source)).digest("base64url").slice(0, 22),
    embed: async (texts, signal) => {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += batchSize) {
        const batch = texts.slice(start, start + batchSize);
        const made = await (isLocal
          ? localEmbed(model ?? "", batch, signal)
          : serverEmbed({ name, id, connection }, batch, signal));
        vectors.push(...made.map(unitVector));
      }
      return vectors;
    },
  };
}

/** For the test of a connection. */
export async function tryEmbedding(
  name: string,
  state: ConnectionState,
  signal: AbortSignal,
): Promise<void> {
  const embedder = await embedderOf(name, state);
  await embedder.embed(["Which shelf is the parcel on?", "The parcel is fragile."], signal);
}
