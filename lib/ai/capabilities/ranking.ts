// Ranks a roster's workflows for a request.
import { LRUCache } from "lru-cache";
import { openEmbedder } from "@/lib/ai/models/embedding/embedder";
import { best, fuse } from "@/lib/ai/search/ranking";
import { fragmentsOf } from "@/lib/ai/search/terms";
import { WordIndex, type Allowed } from "@/lib/ai/search/word-index";
import { messageOf, type Warning } from "@/lib/core/errors";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { unlessAborted } from "@/lib/platform/egress/guarded-fetch";
import { loadSnapshots } from "@/lib/projects/snapshots";
import { fragmentsOfWorkflow, termsOfWorkflow } from "./findable";
import type { Likeness } from "./likeness";
import { shortRequest, subjectsOf } from "./request-parts";
import type { Roster } from "./roster";
import { loadVectors } from "./vectors";

export interface Asked {
  request: string;
  /** The latest turns of the conversation, newest first. */
  earlier?: string[];
  /** Only whole words match, so that what is unrelated scores 0. */
  isExact?: boolean;
}

export interface Ranking {
  /** The positions of all the allowed entries, best first. */
  order: number[];
  /** By position. They compare only within one ranking. */
  scores: Float32Array;
  /** The project has embeddings, and they were not used. */
  warning: Warning | null;
}

interface Searchable {
  workflows: (Analysis | undefined)[];
  words: WordIndex;
  fragments: WordIndex;
  vectors?: { key: string; loading: Promise<Likeness> };
}

/** How long a run waits for embeddings. */
const PATIENCE_MS = 10_000;
/** A few words describe a workflow, so its meaning counts for more than a passage's does. */
const VECTOR_WEIGHT = 24;
/** Enough to order those that share few words or none with the request. */
const FRAGMENT_WEIGHT = { withWords: 0.1, withMeaning: 0.4 };
/** Each earlier turn counts this much of the one after it. */
const FADING = 0.4;
/** How many of its best matches each subject brings along. */
const ESCORTS = 4;
const MARGIN = 0.001;

const searchables = new LRUCache<string, Searchable, Roster>({
  max: 50,
  fetchMethod: async (_id, _stale, { context: { entries } }) => {
    const ids = entries.map(({ callable }) => callable?.pin.snapshot_id ?? "");
    const snapshots = await loadSnapshots(ids.filter(Boolean));
    const workflows = ids.map((id) => snapshots.get(id));
    const [words, fragments] = [new WordIndex(), new WordIndex(fragmentsOf)];
    for (const workflow of workflows) {
      words.add(workflow ? termsOfWorkflow(workflow) : new Uint8Array());
      fragments.add(workflow ? fragmentsOfWorkflow(workflow) : new Uint8Array());
    }
    return { workflows, words, fragments };
  },
});

export async function rankRoster(
  roster: Roster,
  allowed: Allowed,
  asked: Asked,
  patienceMs = PATIENCE_MS,
): Promise<Ranking> {
  const searchable = await searchables.forceFetch(roster.id, { context: roster });
  const request = shortRequest(asked.request);
  const earlier = (asked.earlier ?? []).map(shortRequest);
  const texts = [request, ...earlier, ...subjectsOf(request)];
  const byWords = texts.map((text) => searchable.words.score(text, allowed));
  const meaning = await meaningOf(roster.projectId, searchable, texts, patienceMs);
  const fused = byWords.map((words, index) => {
    const vector = meaning && "vectors" in meaning && meaning.requests[index];
    if (!vector) return words;
    const { score, isSpread } = meaning.vectors;
    const clauses = index === 0 ? meaning.requests.slice(1 + earlier.length) : [];
    return fuse(words, score(vector, clauses, allowed), {
      weight: VECTOR_WEIGHT,
      leastTrust: isSpread ? 1 : 0.1,
    });
  });

  const [own = new Float32Array(), ...others] = fused;
  const similar = !asked.isExact && searchable.fragments.score(request, allowed);
  const weight = FRAGMENT_WEIGHT[own === byWords[0] ? "withWords" : "withMeaning"];
  const loose = similar ? own.map((score, at) => score + weight * (similar[at] ?? 0)) : own;
  const whole = withEarlier(loose, others.slice(0, earlier.length));
  const subjects = others.slice(earlier.length);
  // The request must not drown in the turns before it, nor its exact words in a model's guesses.
  if (earlier.length > 0) subjects.push(...fused.slice(0, 2));
  if (byWords[0] && byWords[0] !== own) subjects.push(byWords[0]);
  const scores = withSubjects(whole, subjects);
  const order: number[] = [];
  allowed.forEach((isAllowed, position) => isAllowed && order.push(position));
  order.sort((one, other) => (scores[other] ?? 0) - (scores[one] ?? 0));
  return { order, scores, warning: meaning && "code" in meaning ? meaning : null };
}

/** Null if the project has no embedding connection. */
async function meaningOf(
  projectId: string,
  searchable: Searchable,
  texts: string[],
  patienceMs: number,
): Promise<{ requests: Float32Array[]; vectors: Likeness } | Warning | null> {
  const embedder = await openEmbedder(projectId);
  if (!embedder) return null;
  const signal = AbortSignal.timeout(patienceMs);
  let delay = `"${embedder.name}" gave no embedding within ${patienceMs / 1000} s.`;
  try {
    const requests = await embedder.embed(texts, signal);
    const dimensions = requests[0]?.length ?? 0;
    const key = `${embedder.identity} ${dimensions}`;
    if (searchable.vectors?.key !== key) {
      const loading = loadVectors(projectId, searchable.workflows, embedder, dimensions);
      searchable.vectors = { key, loading };
      loading.catch(() => delete searchable.vectors);
    }
    delay = "The workflows' embeddings are still being made.";
    return { requests, vectors: await unlessAborted(searchable.vectors.loading, signal) };
  } catch (error) {
    const message = `Words alone ranked the capabilities. ${signal.aborted ? delay : messageOf(error)}`;
    return { code: "embeddings_unavailable", message };
  }
}

/** An earlier turn is scaled to the request, so that a long one cannot outweigh it. */
function withEarlier(request: Float32Array, turns: Float32Array[]): Float32Array {
  const highest = (scores: Float32Array): number =>
    scores.reduce((most, it) => Math.max(most, it), 1);
  return turns.reduce((sum, turn, age) => {
    const weight = FADING ** (age + 1) * Math.min(1, highest(request) / highest(turn));
    return sum.map((score, position) => score + weight * (turn[position] ?? 0));
  }, request);
}

/**
 * One subject with many matches would fill the list. So each subject's best match is raised to just
 * below the best of all, and its next ones to places further down.
 */
function withSubjects(whole: Float32Array, subjects: Float32Array[]): Float32Array {
  if (subjects.length === 0) return whole;
  const stride = 2 * subjects.length;
  const ladder = best(whole, ESCORTS * stride);
  const [first] = ladder;
  const scores = whole.slice();
  for (const subject of subjects) {
    for (const [place, position] of best(subject, ESCORTS).entries()) {
      const passed = whole[ladder[place * stride + 1] ?? -1] ?? 0;
      // Of those raised to one place, the better match for the whole request comes first.
      const raised = passed + MARGIN * (1 + Math.max(0, whole[position] ?? 0));
      scores[position] = Math.max(scores[position] ?? 0, raised);
    }
  }
  // It may have been level with the second, which has now been passed.
  if (first !== undefined) scores[first] = (whole[first] ?? 0) * (1 + MARGIN) + 2 * MARGIN;
  return scores;
}
