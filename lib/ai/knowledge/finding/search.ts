import { LRUCache } from "lru-cache";
import { openEmbedder, type Embedder } from "@/lib/ai/models/embedding/embedder";
import { best, fuse } from "@/lib/ai/search/ranking";
import { MINUTE_MS } from "@/lib/core/deadline";
import { messageOf, type Warning } from "@/lib/core/errors";
import { isOpenTo } from "@/lib/core/groups";
import { database } from "@/lib/platform/db/client";
import { log } from "@/lib/platform/settings/log";
import { MOST_PASSAGES } from "../limits";
import type { Findings } from "../views";
import { collectionsOf, type Reader } from "./collection-states";
import { readPassages } from "./passages";
import { ProjectIndex, type IndexedDocument } from "./project-index";

export interface Search {
  projectId: string;
  collectionIds: string[];
  reader: Reader;
  query: string;
  limit: number;
  /** Asks no embedding model. */
  isByWords?: boolean;
}

const QUERY_TIMEOUT_MS = 10_000;
const MOST_TRIES = 3;
const WORDS_ONLY: Warning = {
  code: "embedding_failed",
  message: "The embedding model did not answer, so the documents were searched by words alone.",
};

const indexes = new LRUCache<string, ProjectIndex>({
  maxSize: 2 * MOST_PASSAGES,
  sizeCalculation: ({ words }) => Math.min(words.size + 1000, 2 * MOST_PASSAGES),
  ttl: 60 * MINUTE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Only passages that are open to the reader are ranked, so a score says nothing of the others. */
export async function searchPassages(search: Search): Promise<Findings> {
  for (let tries = 1; ; tries++) {
    const { isStale, ...findings } = await searchOnce(search);
    if (!isStale || tries === MOST_TRIES) return findings;
  }
}

/** It is stale if one of the best passages was replaced or deleted before its text was read. */
async function searchOnce(search: Search): Promise<Findings & { isStale: boolean }> {
  const { projectId, collectionIds, reader, query, limit } = search;
  const [all, embedder] = await Promise.all([collectionsOf(projectId), openEmbedder(projectId)]);
  const open = all.filter(
    ({ id, groups }) => collectionIds.includes(id) && isOpenTo(groups, reader),
  );
  const key = `${database().url} ${projectId}`;
  const index = indexFor(key, embedder?.identity ?? null);
  await index.update(open, all);
  // The cache weighs a value only when it is new to it.
  indexes.delete(key);
  if (!index.isWasteful) indexes.set(key, index);

  const { words, owners } = index;
  const vectors = search.isByWords ? null : index.vectors;
  const vector = vectors && embedder && (await embedQuery(embedder, query, vectors.dimensions));
  const allowed = index.allowed(open, reader);
  const byWords = words.score(query, allowed);
  const scores = vector ? fuse(byWords, vectors.score(vector, words.size, allowed)) : byWords;
  const top = best(scores, limit);
  const places = top.map((position) => {
    const { id, edition, start } = owners[position] as IndexedDocument;
    return { documentId: id, position: position - start, edition };
  });
  const data = (await readPassages(places, reader)).flatMap((passage, at) =>
    passage ? { ...passage, score: Number(scores[top[at] ?? 0]?.toPrecision(5)) } : [],
  );
  const warnings = vectors && !vector ? [WORDS_ONLY] : [];
  return { data, warnings, isStale: data.length < top.length };
}

function indexFor(key: string, model: string | null): ProjectIndex {
  const kept = indexes.get(key);
  if (kept?.model === model) return kept;
  const index = new ProjectIndex(model);
  indexes.set(key, index);
  return index;
}

async function embedQuery(
  embedder: Embedder,
  query: string,
  dimensions: number,
): Promise<Float32Array | null> {
  try {
    const [vector] = await embedder.embed([query], AbortSignal.timeout(QUERY_TIMEOUT_MS));
    return vector?.length === dimensions ? vector : null;
  } catch (error) {
    log().warn(`Could not embed a query with "${embedder.name}": ${messageOf(error)}`);
    return null;
  }
}
