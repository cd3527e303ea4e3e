import { searchTerms } from "@/lib/ai/search/terms";

/** A word that this many people have used tells of the subject, and of none of them. */
const LEAST_PEOPLE = 3;
const MOST_WORDS = 6;

const SEGMENTER = new Intl.Segmenter("und", { granularity: "word" });

/** Names a gap to somebody who may read none of its runs. Each text has one person's needs. */
export function sharedWords(texts: string[]): string | null {
  const people = texts.map((text) => new Set(searchTerms(text)));
  const words = new Map<string, string>();
  for (const { segment } of SEGMENTER.segment(texts.join("\n"))) {
    const terms = searchTerms(segment);
    const users = people.filter((own) => terms.every((term) => own.has(term)));
    if (terms.length > 0 && users.length >= LEAST_PEOPLE) words.set(terms.join(), segment);
    if (words.size === MOST_WORDS) break;
  }
  return [...words.values()].join(" ") || null;
}
