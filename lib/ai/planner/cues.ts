import type { Parameter } from "./parameters";
import type { Request } from "./request";
import type { Token } from "./tokens";
import { termsOf, wordSet } from "./words";

const NEGATIONS = wordSet("no not non never nothing without hardly neither nor cannot");
/** A negation reaches past these, as in "I don't think it is really urgent". */
const SOFTENERS = wordSet(
  "- really especially particularly terribly exactly longer think consider",
);
const TURNS = wordSet("but and so just only because");
const QUOTED = /["“`]([^"“”`]{1,60})["”`]|(?<!\p{L})['‘]([^'‘’]{1,60})['’](?!\p{L})/gu;
const LIST = /(?:such as|like|e\.g\.|for example|mentions|says|contains|:)([^.;)]*)/i;
const LONGEST_CUE = 3;

/** Whether a clause holds, without denying it, the field's name or a cue of its description. */
export function isCued(request: Request, field: Parameter): boolean {
  const cues = [field.nameTerms, ...cuesIn(field.description)].filter((cue) => cue.size > 0);
  return request.clauses.some(({ tokens }) => {
    const affirmed = tokens.filter((_, position) => !isDenied(tokens, position));
    const stems = new Set(affirmed.map(({ stem }) => stem));
    return cues.some((cue) => [...cue].every((term) => stems.has(term)));
  });
}

/** What follows "false" or "otherwise" gives cues for the opposite. */
function cuesIn(description: string): Set<string>[] {
  const [affirming = ""] = description.split(/\b(?:false|otherwise|unless|but not)\b/i);
  const quoted = [...affirming.matchAll(QUOTED)].map(
    ([, double, single]) => double ?? single ?? "",
  );
  const listed = LIST.exec(affirming)?.[1]?.split(/,|\bor\b|\band\b/) ?? [];
  const cues = quoted.length > 0 ? quoted : listed;
  // The words of "not working" would otherwise be found in "it is working".
  const plain = cues.filter((cue) => !/\b(no|not|never|cannot)\b|n['’]t\b/i.test(cue));
  return plain.map(termsOf).filter((terms) => terms.size <= LONGEST_CUE);
}

function isDenied(tokens: Token[], position: number): boolean {
  for (const token of tokens.slice(Math.max(0, position - 6), position).reverse()) {
    if (NEGATIONS.has(token.lower)) return true;
    const isFiller = token.kind === "word" && !token.topical && !TURNS.has(token.lower);
    if (!isFiller && !SOFTENERS.has(token.lower)) return false;
  }
  return false;
}
