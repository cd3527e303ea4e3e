import { withCheckedMarks } from "@/lib/core/marks";
import type { CaseContent, Workflows } from "./case-content";
import type { Observed } from "./observe";
import type { CaseFailure } from "./views";
import { capabilityList } from "./wording";

/**
 * How a run falls short of all but the rubric. A failure outlives its run, so it quotes the case
 * and never what the run said.
 */
export function checkCase(
  expected: CaseContent,
  seen: Observed,
  { slugOf }: Workflows,
): CaseFailure[] {
  const { status, error } = seen.run;
  if (status !== "succeeded") {
    const message = `The run ${status === "cancelled" ? "was cancelled" : "failed"} (${error?.code}).`;
    return [{ check: "run", message }];
  }
  const failures: CaseFailure[] = [];
  const fail = (check: CaseFailure["check"], message: string): void =>
    void failures.push({ check, message });
  const { capabilities, citations, answer, rubric } = expected;
  const list = (ids: string[]): string => capabilityList(ids.map(slugOf).sort());

  if (capabilities && capabilities.join() !== seen.taken.join())
    fail("capabilities", `Expected ${list(capabilities)}, but it took ${list(seen.taken)}.`);
  for (const path of citations.filter((it) => !seen.cited.some((cited) => isPath(cited, it))))
    fail("citations", `Expected a citation of ${path}.`);
  if (answer && !contains(seen.answer, answer))
    fail("answer", `Expected the answer to contain “${answer}”.`);

  const expectsSource = Boolean(capabilities?.length) || citations.length > 0;
  const expectsNothing = !capabilities && !expectsSource && !answer && !rubric;
  // A case may well expect that the agent declines, by its answer, its rubric or taking nothing.
  if (seen.reportedGap && (expectsSource || expectsNothing))
    fail("answered", "The agent reported that it lacks a capability for this.");
  else if (expectsNothing && seen.taken.length + seen.cited.length === 0)
    fail("answered", "It took no capability and cited no document.");
  // An agent words a capability's crash as an answer, which must not read as a gain.
  if (seen.broken.length > 0 && (expectsNothing || capabilities))
    fail("answered", `Every call of ${list(seen.broken)} failed.`);
  return failures;
}

/** The folders may be left out. */
function isPath(cited: string, wanted: string): boolean {
  const plain = (path: string): string => `/${path.normalize().toLowerCase().replace(/^\//, "")}`;
  return plain(cited).endsWith(plain(wanted));
}

/** Scripts that put no spaces between words have no edges to look for. */
const WORD = String.raw`[\d\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}]`;
const [STARTS_WORD, ENDS_WORD] = [new RegExp(`^${WORD}`, "u"), new RegExp(`${WORD}$`, "u")];

/** As whole words and numbers, so that "28" is not found in "128" or "28.5", nor "1" in the mark [1]. */
export function contains(answer: string, wanted: string): boolean {
  const [text, sought] = [comparable(withCheckedMarks(answer, new Set())), comparable(wanted)];
  const before = /^\d/.test(sought) ? String.raw`(?<!\d[.,]?)` : `(?<!${WORD})`;
  const behind = /\d$/.test(sought) ? String.raw`(?![.,]?\d)` : `(?!${WORD})`;
  const literal = sought.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern =
    (STARTS_WORD.test(sought) ? before : "") + literal + (ENDS_WORD.test(sought) ? behind : "");
  return sought === "" ? answer.includes(wanted) : new RegExp(pattern, "u").test(text);
}

function comparable(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[*`]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}
