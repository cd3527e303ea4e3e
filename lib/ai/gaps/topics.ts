// What a need is about, as terms of the project's search.
import { actionOf, isFiller, isVerb, stem, TIME_WORDS } from "@/lib/ai/planner/words";
import { isPartial, searchTerms } from "@/lib/ai/search/terms";

export type Topics = ReadonlySet<string>;

/** Words that needs of every subject have. Two needs that share only these are not alike. */
const GENERIC = new Set(
  searchTerms(`ability able access allow answer assistant available capability company data desk
    detail employee handle information info issue lookup manage management missing new office option
    perform policy possible problem process question rule service staff status support system today
    tomorrow tool user way work`),
);

function termsOf(text: string): string[] {
  return searchTerms(text).filter((term) => !isPartial(term) && !/^\d+$/.test(term));
}

/** "Book a parking space" is about parking and space. A text of only common words is about those. */
export function topicsOf(text: string): Topics {
  const words = (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter(
    (word) => !isFiller(word),
  );
  const nouns = words.filter((it) => !isVerb(it) && !actionOf(stem(it)) && !TIME_WORDS.has(it));
  const telling = termsOf(nouns.join(" ")).filter((term) => !GENERIC.has(term));
  return new Set(telling.length > 0 ? telling : termsOf(words.join(" ")));
}

/** The topics that most of a gap's wordings have, or else those of the first. */
export function sharedTopics(wordings: Topics[]): Topics {
  const all = new Set(wordings.flatMap((topics) => [...topics]));
  const shared = [...all].filter(
    (term) => 2 * wordings.filter((topics) => topics.has(term)).length > wordings.length,
  );
  return shared.length > 0 ? new Set(shared) : (wordings[0] ?? all);
}

export function countShared(one: Topics, other: Topics): number {
  return [...one].filter((term) => other.has(term)).length;
}
