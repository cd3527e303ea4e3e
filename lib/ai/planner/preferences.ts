import { textOf, type Clause, type Request } from "./request";
import { TIME_WORDS } from "./words";

/** Something that the user says about themselves or about how to be answered, in their words. */
export interface Preference {
  kind: "preference" | "correction";
  content: string;
  clauses: Clause[];
}

const STANDING = "(from now on|going forward|in (the )?future)";
const ONLY_STANDING = new RegExp(`^${STANDING}$`, "i");
const PREFERENCES = [
  /^(i|we) ((always|usually|generally|much|really) )?prefer \S/i,
  /^i (like|want) (\w+ ){0,2}(answers|replies|responses)\b/i,
  /^(my name is|address me as|refer to me as) \S/i,
  /^(always|never) (?!mind\b|\w+(ed|ing)\b|been\b|seen\b|had\b|the\b|an?\b)\p{L}+ \S/iu,
  new RegExp(`^${STANDING}[,:]? \\S|\\S (from now on|going forward)$`, "i"),
];
const CORRECTIONS = [
  /^(actually,?|correction[,:]) (i|we)\b(?!['’]d| (want|need|would|wonder)\b)/i,
  /^(actually,?|correction[,:]) (my|our|it|that|the)\b.{0,60}(\b(is|are|was)|['’]s) \S/i,
];
const NAMING = /^(you can |don['’]t |do not )?call me (?!back\b|later\b|soon\b|asap\b|again\b)/i;
const LEAD_IN = /^(remember( that|[,:])?|by the way,?|note( that|:)) /i;

/** Only what is plainly stated, at the start of a clause that is not a question. */
export function preferencesIn(request: Request): Preference[] {
  return joinedClauses(request).flatMap((clauses) => {
    const tokens = clauses.flatMap((clause) => clause.tokens);
    const content = textOf(request, tokens).replace(/\s+/g, " ");
    const kind = request.text[tokens.at(-1)?.end ?? 0] === "?" ? null : kindOf(content, clauses);
    return kind ? [{ kind, content, clauses }] : [];
  });
}

/** "From now on, show…" is cut at its comma like two orders, and is one. */
function joinedClauses(request: Request): Clause[][] {
  const groups: Clause[][] = [];
  let open = false;
  for (const clause of request.clauses) {
    if (open && clause.mood !== "question") groups.at(-1)?.push(clause);
    else groups.push([clause]);
    open = ONLY_STANDING.test(textOf(request, clause.tokens));
  }
  return groups;
}

function kindOf(content: string, [clause]: Clause[]): Preference["kind"] | null {
  const text = content.replace(LEAD_IN, "");
  const isPreference = (said: string): boolean =>
    PREFERENCES.some((pattern) => pattern.test(said)) || (NAMING.test(said) && givesName(clause));
  if (!clause || clause.mood === "question") return null;
  if (isPreference(text)) return "preference";
  if (isPreference(text.replace(/^actually,? /i, ""))) return "correction";
  return CORRECTIONS.some((pattern) => pattern.test(text)) ? "correction" : null;
}

/** "Call me Sam", but not "call me a taxi" or "call me tomorrow". */
function givesName(clause: Clause | undefined): boolean {
  const tokens = clause?.tokens ?? [];
  const name = tokens[tokens.findIndex(({ lower }) => lower === "me") + 1];
  return (
    name !== undefined && (name.kind === "quoted" || name.topical) && !TIME_WORDS.has(name.lower)
  );
}
