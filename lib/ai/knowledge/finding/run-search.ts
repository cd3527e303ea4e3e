// What a run finds. These read what changes and number it, so call them in a checkpoint.
import { isPartial, searchTerms } from "@/lib/ai/search/terms";
import type { Citation } from "@/lib/core/citation-views";
import type { Warning } from "@/lib/core/errors";
import { cutText, storableText } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { throughOutage } from "@/lib/platform/db/outage";
import { LONGEST_QUERY } from "../limits";
import { numberPassages } from "./found-passages";
import { readPassageRange } from "./passages";
import { searchPassages } from "./search";

export interface Given {
  /** Only those that a query found have a score. */
  passages: (Citation & { score?: number })[];
  warnings: Warning[];
}

const NEIGHBOURS = 2;
const FEWEST_WORDS = 3;
const CLOSE_SHARE = 0.75;
const MOST_CLOSE = 2;

export function searchForRun(
  { id, projectId, user }: RunFacts,
  collectionIds: string[],
  asked: string,
  limit: number,
): Promise<Given> {
  const query = storableText(cutText(asked, LONGEST_QUERY));
  return throughOutage(async () => {
    const found = await searchPassages({ projectId, collectionIds, reader: user, query, limit });
    return { passages: await numberPassages(id, found.data), warnings: found.warnings };
  });
}

/** The few passages that have nearly every word of the request, or of one of its clauses. */
export function closeMatches(
  { id, projectId, user }: RunFacts,
  collectionIds: string[],
  clauses: string[],
): Promise<Given["passages"]> {
  const query = storableText(cutText(clauses.join("\n"), LONGEST_QUERY));
  const wanted = clauses.map(wordsOf).filter(({ size }) => size >= FEWEST_WORDS);
  const isClose = ({ heading, text }: Pick<Citation, "heading" | "text">): boolean => {
    const has = wordsOf(`${heading ?? ""}\n${text}`);
    return wanted.some(
      (words) => [...words].filter((word) => has.has(word)).length >= CLOSE_SHARE * words.size,
    );
  };
  return throughOutage(async () => {
    const search = { projectId, collectionIds, reader: user, query, limit: 10, isByWords: true };
    const { data } = await searchPassages(search);
    return numberPassages(id, data.filter(isClose).slice(0, MOST_CLOSE));
  });
}

function wordsOf(text: string): Set<string> {
  return new Set(searchTerms(text).filter((term) => !isPartial(term)));
}

/** The passage with those before and after it. None if its document has changed since it was found. */
export function readAround({ id, user }: RunFacts, passage: Citation): Promise<Given> {
  const { document_id, position, text } = passage;
  return throughOutage(async () => {
    const range = await readPassageRange(
      document_id,
      position - NEIGHBOURS,
      2 * NEIGHBOURS + 1,
      user,
    );
    const isThere = range.some((it) => it.position === position && it.text === text);
    return { passages: await numberPassages(id, isThere ? range : []), warnings: [] };
  });
}
