import { textOf, type Clause, type Request } from "./request";

/** Something that the user says about themselves or about how to be answered, in their words. */
export interface Preference {
  kind: "preference" | "correction";
  content: string;
  clauses: Clause[];
}

const STANDING = /^(from now on|going forward|in (the )?future)/i;
const PREFERENCES = [
  /^(actually,? )?(i|we) ((always|usually|really) )?prefer \S/i,
  /^(my name is|address me as) \S/i,
  /^[Cc]all me \p{Lu}/u,
  /^(always|never) (?!mind\b|\w+(ed|ing)\b|been\b|seen\b|had\b|the\b|an?\b)\p{L}+ \S/iu,
  STANDING,
];
const CORRECTION = /^(actually,?|correction[,:]) (i|we|my|our)\b(?!['’]d| (want|need|would)\b)/i;

/** Only what is plainly stated, at the start of a clause that is not a question. */
export function preferencesIn(request: Request): Preference[] {
  return request.clauses.flatMap((clause, index): Preference[] => {
    // "From now on, show…" is cut at its comma like two orders, and is one.
    const isOpen = textOf(request, clause.tokens).replace(STANDING, "") === "";
    const clauses = request.clauses.slice(index, index + (isOpen ? 2 : 1));
    const tokens = clauses.flatMap((it) => it.tokens);
    const content = textOf(request, tokens);
    if (request.text[tokens.at(-1)?.end ?? 0] === "?") return [];
    if (PREFERENCES.some((it) => it.test(content)))
      return [{ kind: "preference", content, clauses }];
    return CORRECTION.test(content) ? [{ kind: "correction", content, clauses }] : [];
  });
}
