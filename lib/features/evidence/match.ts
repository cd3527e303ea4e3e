import { setImmediate } from "node:timers/promises";
import { fairShares } from "@/lib/ai/agent/attachments/shares";
import { blankLabels } from "@/lib/ai/planner/label";
import type { Warning } from "@/lib/core/errors";
import { abridged, cutText, type Json } from "@/lib/core/json";
import { passagesOf, type Passage } from "./passages";
import { scan } from "./scan";
import type { Token } from "./token";
import type { AnswerPart, AnswerValue, Evidence, Match, SourceView } from "./views";

export const LIMITS = {
  answerCharacters: 100_000,
  answerParts: 2000,
  values: 1000,
  sourceCharacters: 1_000_000,
  matchesShown: 5,
};
/** The process runs workflows too, which get their turn in between. */
const TOKENS_AT_ONCE = 2000;
const CONTEXT = 60;
const LONGEST_LABEL = 200;

export interface Source {
  view: SourceView;
  passages: Passage[];
}

/** What is found for a value, shared by all its mentions. */
interface Finding extends Pick<AnswerValue, "found_in" | "matches"> {
  lastSource: Source | null;
}

interface MarkedPart extends Passage {
  tokens: Token[];
}

/** The answer is indexed by what its values want, and each source is then read once. */
export async function findEvidence(
  output: Json,
  sources: Source[],
  marks: number[] = [],
): Promise<Evidence> {
  const { parts, gaps } = markAnswer(output, marks);
  const findings = new Map<string, Finding>();
  const wanted = new Map<string, Finding[]>();
  function findingOf({ wants }: Token): Finding {
    const known = findings.get(wants.join());
    if (known) return known;
    const finding: Finding = { found_in: 0, matches: [], lastSource: null };
    findings.set(wants.join(), finding);
    for (const key of wants) if (!wanted.get(key)?.push(finding)) wanted.set(key, [finding]);
    return finding;
  }
  for (const { tokens } of parts) tokens.forEach(findingOf);
  if (wanted.size > 0) gaps.push(...(await search(sources, wanted)));

  const answer = parts.map(({ location, text, tokens }): AnswerPart => {
    const values = tokens.map((token) => {
      const { kind, start, end } = token;
      const { found_in, matches } = findingOf(token);
      return { kind, text: text.slice(start, end), start, end, found_in, matches };
    });
    return { path: cutText(location, LONGEST_LABEL), text, values };
  });
  const values = answer.flatMap((part) => part.values);
  const unsupported = values.filter(({ found_in }) => found_in === 0).length;
  return { answer, total: values.length, unsupported, gaps };
}

function markAnswer(output: Json, marks: number[]): { parts: MarkedPart[]; gaps: Warning[] } {
  const parts: MarkedPart[] = [];
  const stop = (limit: number, what: string): ReturnType<typeof markAnswer> => {
    const message = `Only the answer's first ${limit.toLocaleString("en")} ${what} were checked.`;
    return { parts, gaps: [{ code: "answer_cut", message }] };
  };
  let room = LIMITS.answerCharacters;
  let count = 0;
  for (const passage of passagesOf(output)) {
    if (passage.isKey) continue;
    if (parts.length === LIMITS.answerParts) return stop(LIMITS.answerParts, "fields");
    const part: MarkedPart = { ...passage, text: startOf(passage.text, room), tokens: [] };
    parts.push(part);
    // The link in the offline planner's label is no claim of the answer's, and nor is a citation's mark.
    const claims = blankLabels(part.text).replace(/\[(\d+)\]/g, (mark, n: string) =>
      marks.includes(Number(n)) ? " ".repeat(mark.length) : mark,
    );
    for (const token of scan(claims)) {
      if (++count > LIMITS.values) return stop(LIMITS.values, "values");
      part.tokens.push(token);
    }
    room -= passage.text.length;
    if (room < 0) return stop(LIMITS.answerCharacters, "characters");
  }
  return { parts, gaps: [] };
}

async function search(sources: Source[], wanted: Map<string, Finding[]>): Promise<Warning[]> {
  const lengths = sources.map(({ passages }) =>
    passages.reduce((sum, { text }) => sum + text.length, 0),
  );
  const shares = fairShares(lengths, LIMITS.sourceCharacters);
  let count = 0;
  for (const [index, source] of sources.entries()) {
    let room = shares[index] ?? 0;
    for (const passage of source.passages) {
      if (room <= 0) break;
      for (const token of scan(startOf(passage.text, room))) {
        if (++count % TOKENS_AT_ONCE === 0) await setImmediate();
        for (const finding of token.offers.flatMap((key) => wanted.get(key) ?? [])) {
          if (finding.lastSource === source) continue;
          finding.lastSource = source;
          if (++finding.found_in <= LIMITS.matchesShown)
            finding.matches.push(matchOf(source, passage, token));
        }
      }
      room -= passage.text.length;
    }
  }
  const cut = sources.filter((_, index) => (shares[index] ?? 0) < (lengths[index] ?? 0));
  if (cut.length === 0) return [];
  const names = cutText([...new Set(cut.map(({ view }) => view.name))].join(", "), LONGEST_LABEL);
  const message = `The sources hold more than ${LIMITS.sourceCharacters.toLocaleString("en")} characters, so only the start of the longest was searched: ${names}.`;
  return [{ code: "sources_cut", message }];
}

/** Ends between tokens, as the start of 1042 would be another number. */
function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length;
  while (end > 0 && /[\w.,:/-]/.test(text.charAt(end))) end--;
  return cutText(text, end);
}

function matchOf({ view }: Source, { location, text }: Passage, { start, end }: Token): Match {
  const from = Math.max(0, start - CONTEXT);
  const before = text.slice(from, start).replace(/^[\uDC00-\uDFFF]/, "");
  return {
    source: view,
    location: cutText(location, LONGEST_LABEL),
    before: from > 0 ? `…${before}` : before,
    text: abridged(text.slice(start, end), LONGEST_LABEL),
    after: abridged(text.slice(end, end + CONTEXT + 1), CONTEXT),
  };
}
