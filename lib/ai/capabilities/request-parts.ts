import { searchTerms } from "@/lib/ai/search/terms";
import { cutText } from "@/lib/core/json";

const LONGEST_REQUEST = 4000;
const MOST_SUBJECTS = 6;
const BETWEEN_SUBJECTS =
  /[.!?;,]\s|[\n。！？；，、،؟]|以及|另外|还有|\s(?:and|also|then|plus|und|et|y|e|en|och|и)\s/iu;

/** Of a long text, its start and its end, where the asking usually stands. */
export function shortRequest(text: string): string {
  if (text.length <= LONGEST_REQUEST) return text;
  const half = LONGEST_REQUEST / 2;
  return `${cutText(text, half)}\n${text.slice(-half).toWellFormed()}`;
}

/** The pieces of a request that may each ask for something else. None, if it is all one. */
export function subjectsOf(request: string): string[] {
  const pieces = request.split(BETWEEN_SUBJECTS).filter((piece) => searchTerms(piece).length > 0);
  if (pieces.length < 2) return [];
  const count = Math.min(pieces.length, MOST_SUBJECTS);
  const startOf = (index: number): number => Math.floor((index * pieces.length) / count);
  return Array.from({ length: count }, (_, index) =>
    pieces.slice(startOf(index), startOf(index + 1)).join(" "),
  );
}
