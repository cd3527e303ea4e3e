import { MAX_DESCRIPTION_LENGTH } from "@/lib/ai/capabilities/tool";
import { actionOf, stem, termsOf, wordsOf } from "@/lib/ai/planner/words";
import { withSpaces } from "@/lib/ai/search/terms";
import { cutText } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import type { Analysis } from "@/lib/core/workflow/analyze";

type Described = Pick<Analysis, "name" | "description">;

export interface Likeness {
  /** The shared ones, as the first of the two spells them. */
  words: string[];
}

interface Wording {
  words: string[];
  described: Set<string>;
  /** With those of the name. */
  all: Set<string>;
  /** What it changes, going by its first word. */
  action: string | undefined;
}

const LEAST_SCORE = 0.5;
const LEAST_SHARED = 2;
/** With this many words in common, a short text that lies within a long one counts too. */
const LEAST_CONTAINED = 3;
const CONTAINED_WEIGHT = 0.75;

/** Null unless a model could take one for the other, going by the words that they share. */
export function likenessOf(one: Described, other: Described): Likeness | null {
  const [first, second] = [wordingOf(one), wordingOf(other)];
  const isCopy = one.description !== "" && one.description === other.description;
  // "Opens a ticket" and "Closes a ticket" share all but the word that decides.
  if (first.action && second.action && first.action !== second.action) return null;
  const score = isCopy
    ? 1
    : Math.max(overlap(first.described, second.described), overlap(first.all, second.all));
  if (score < LEAST_SCORE) return null;
  const shared = first.words.filter(
    (word) => first.all.has(stem(word)) && second.all.has(stem(word)),
  );
  return { words: [...new Map(shared.map((word) => [stem(word), word])).values()] };
}

function overlap(one: Set<string>, other: Set<string>): number {
  const shared = [...one].filter((term) => other.has(term)).length;
  if (shared < LEAST_SHARED) return 0;
  const contained = shared >= LEAST_CONTAINED ? shared / Math.min(one.size, other.size) : 0;
  return Math.max(shared / Math.sqrt(one.size * other.size), contained * CONTAINED_WEIGHT);
}

const wordingOf = memoized((workflow: Described): Wording => {
  const description = withSpaces(cutText(workflow.description, MAX_DESCRIPTION_LENGTH));
  const text = `${description} ${withSpaces(cutText(workflow.name, MAX_DESCRIPTION_LENGTH))}`;
  const words = wordsOf(text);
  const action = actionOf(stem(words[0] ?? ""));
  return { words, described: termsOf(description), all: termsOf(text), action };
});
