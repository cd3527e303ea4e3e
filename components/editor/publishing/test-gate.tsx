import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { TestResult } from "@/lib/features/testing/views";
import { TestOutcome } from "../tests/test-outcome";
import { tally } from "../tests/test-results";

interface TestGateProps {
  /** What is known of the draft as it is now. */
  results: readonly TestResult[];
  isPublishing: boolean;
}

/** Opening the dialog runs nothing, as tests may cost tokens: the publish itself runs them. */
export function TestGate({ results, isPublishing }: TestGateProps): ReactNode {
  const failed = results.filter((it) => !it.passed);
  if (isPublishing || failed.length === 0) {
    return (
      <section aria-label="Tests" className="space-y-1">
        <h3 className="font-medium">Tests</h3>
        <p aria-live="polite" className="text-ink-muted">
          {isPublishing
            ? "Running the tests, if there are any…"
            : "Publishing first runs this draft’s tests, and those of the published workflows that can reach it. A failure stops it."}
        </p>
      </section>
    );
  }
  return (
    <section ref={reveal} aria-label="Tests" className="space-y-2">
      <Callout tone="danger" title={`${tally(results)}, so this draft is not published`}>
        Mend the draft or the test. If you publish anyway, the tests run once more and the version
        records those that failed.
      </Callout>
      <ul aria-label="Failed tests" className="divide-y rounded-lg border">
        {failed.map((result, index) => (
          <li key={index}>
            <TestOutcome named result={result} className="px-3 py-2.5" />
          </li>
        ))}
      </ul>
    </section>
  );
}

function reveal(section: HTMLElement | null): void {
  section?.scrollIntoView({ block: "nearest" });
}
