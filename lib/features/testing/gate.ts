import { RequestError, type Warning } from "@/lib/core/errors";
import { checkTests } from "@/lib/core/workflow/check-tests";
import type { Actor } from "@/lib/platform/access/actor";
import { testDrafts, type Draft } from "./test-workflow";
import type { TestResult } from "./views";

export interface Passage {
  /** The names of the tests that failed, if it was forced. */
  failedTests: string[];
  /** What the tests could not check. */
  warnings: Warning[];
}

/** Tests drafts that have no problems. Unless forced, it refuses them if a test fails, with `details` in the error. */
export async function passGate(
  actor: Actor,
  projectId: string,
  drafts: Omit<Draft, "tests">[],
  { force, details }: { force: boolean; details?: object },
): Promise<Passage> {
  const withTests = drafts.map((it) => ({ ...it, tests: checkTests(it.document.tests, null) }));
  const report = await testDrafts(actor, projectId, withTests, { withCallers: true });
  const failed = report.results.filter(({ passed }) => !passed);
  if (failed.length > 0 && !force) throw testsFailed(failed, { report, ...details });
  return {
    failedTests: failed.map(({ workflow_slug, name }) => `${workflow_slug}: ${name}`),
    warnings: report.results.flatMap(({ name, workflow_name, notes }) =>
      notes.map((note) => ({
        code: "hidden_by_stub",
        message: `The test "${name}" of "${workflow_name}": ${note}`,
      })),
    ),
  };
}

export function testsFailed(failed: TestResult[], details?: Record<string, unknown>): RequestError {
  const [first] = failed;
  const more = failed.length > 1 ? ` (and ${failed.length - 1} more)` : "";
  const message = `Nothing was published, because the test "${first?.name}" of "${first?.workflow_name}" failed${more}. ${first?.failures[0]?.message}`;
  return new RequestError(422, "tests_failed", message, undefined, details);
}
