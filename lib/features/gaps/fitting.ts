// Finds the workflows that a gap's words fit, published or not.
import { loadOffer } from "@/lib/ai/capabilities/candidates";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { countShared, sharedTopics, topicsOf, type Topics } from "@/lib/ai/gaps/topics";
import { best } from "@/lib/ai/search/ranking";
import { countTerms } from "@/lib/ai/search/term-counts";
import { searchTerms } from "@/lib/ai/search/terms";
import { WordIndex } from "@/lib/ai/search/word-index";
import { cutText } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import { prisma } from "@/lib/platform/db/client";
import { givingWay } from "@/lib/platform/give-way";
import { loadSnapshots } from "@/lib/projects/snapshots";

export interface Described {
  name: string;
  description: string;
  examples?: readonly string[];
}

export interface Fit {
  candidate: Candidate;
  described: Described;
}

const LONGEST_TEXT = 10_000;
const MOST_TRIED = 5;

const profileOf = memoized(({ name, description, examples = [] }: Described) => {
  const text = cutText([name, description, ...examples].join("\n"), LONGEST_TEXT);
  return {
    named: topicsOf(name),
    terms: new Set(searchTerms(text)),
    counts: countTerms(name, text),
  };
});

/** How many of the wordings' topics it speaks of. */
export function coverage(described: Described, wordings: string[]): number {
  const { terms } = profileOf(described);
  return wordings.reduce((sum, need) => sum + countShared(topicsOf(need), terms), 0);
}

/** It speaks of most of the topics, or they hold its whole name. */
function fits(described: Described, topics: Topics): boolean {
  const { named, terms } = profileOf(described);
  if (2 * countShared(topics, terms) > topics.size) return true;
  return named.size > 0 && countShared(named, topics) === named.size;
}

/** Gives a search that takes a gap's wordings, and finds the best fit first. */
export async function openFitting(projectId: string): Promise<(wordings: string[]) => Fit[]> {
  const { candidates } = await loadOffer(projectId);
  const [snapshots, unpublished] = await Promise.all([
    loadSnapshots(candidates.flatMap(({ published }) => published?.snapshot_id ?? [])),
    prisma().workflow.findMany({
      where: { projectId, publishedVersion: null },
      select: { id: true, name: true, description: true },
    }),
  ]);
  const drafts = new Map(unpublished.map((draft) => [draft.id, draft]));
  const workflows: Fit[] = [];
  const index = new WordIndex((terms) => terms.split(" "));
  for await (const candidate of givingWay(candidates)) {
    const { published, workflow_id } = candidate;
    const described = published ? snapshots.get(published.snapshot_id) : drafts.get(workflow_id);
    if (!described) continue;
    workflows.push({ candidate, described });
    index.add(profileOf(described).counts);
  }
  return (wordings) => {
    const each = wordings.map(topicsOf);
    const topics = sharedTopics(each);
    const scores = index.score([...topics].join(" "));
    return best(scores, MOST_TRIED)
      .flatMap((position) => workflows[position] ?? [])
      .filter(({ described }) => fits(described, topics));
  };
}
