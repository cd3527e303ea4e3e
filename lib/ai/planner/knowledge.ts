import { isPartial, searchTerms } from "@/lib/ai/search/terms";
import type { Citation } from "@/lib/core/citation-views";
import { withoutOwnMarks } from "@/lib/core/marks";
import { escapeText, inline } from "./markdown";
import { isFiller } from "./words";

/** Quotes the best passage that holds most of the question's words, with its mark. */
export function describePassage(question: string, passages: Citation[]): string[] | null {
  const telling = question.split(/\s+/).filter((word) => !isFiller(word.toLowerCase()));
  const wanted = [...new Set(searchTerms(telling.join(" ")))].filter((term) => !isPartial(term));
  const passage = passages.find(({ heading, text }) => {
    const held = new Set(searchTerms(`${heading ?? ""}\n${text}`));
    return 2 * wanted.filter((term) => held.has(term)).length > wanted.length;
  });
  if (!passage) return null;
  const { n, path, heading, text } = passage;
  const place = `**${inline(path)}**${heading ? `, under “${inline(heading)}”` : ""}`;
  const quoted = escapeText(withoutOwnMarks(text)).replace(/^/gm, "> ");
  return [`The closest passage is in ${withoutOwnMarks(place)} [${n}]:`, quoted];
}
