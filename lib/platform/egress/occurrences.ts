/** From `start` up to, but not including, `end`. */
export type Span = [start: number, end: number];

/** On repetitive text, `indexOf` costs the product of the two lengths, so it gets short words only. */
const LONGEST_FOR_INDEX_OF = 64;

/** Where a word stands in a text, from the left and without overlaps, in linear time. */
export function occurrences(text: string, word: string): Span[] {
  if (text.length < word.length) return [];
  const first = text.indexOf(word.slice(0, LONGEST_FOR_INDEX_OF));
  if (first >= 0 && word.length > LONGEST_FOR_INDEX_OF) return knuthMorrisPratt(text, word, first);
  const spans: Span[] = [];
  for (let at = first; at >= 0; at = text.indexOf(word, at + word.length)) {
    spans.push([at, at + word.length]);
  }
  return spans;
}

function knuthMorrisPratt(text: string, word: string, from: number): Span[] {
  /** For each length of match, the length that still stands when the next character differs. */
  const fallbacks = new Uint32Array(word.length + 1);
  const extend = (matched: number, code: number): number => {
    let length = matched;
    while (length > 0 && word.charCodeAt(length) !== code) length = fallbacks[length] ?? 0;
    return word.charCodeAt(length) === code ? length + 1 : 0;
  };
  for (let at = 1; at < word.length; at++) {
    fallbacks[at + 1] = extend(fallbacks[at] ?? 0, word.charCodeAt(at));
  }

  const spans: Span[] = [];
  for (let at = from, matched = 0; at < text.length; at++) {
    matched = extend(matched, text.charCodeAt(at));
    if (matched < word.length) continue;
    spans.push([at + 1 - matched, at + 1]);
    matched = 0;
  }
  return spans;
}
