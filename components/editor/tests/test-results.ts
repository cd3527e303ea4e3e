import type { JsonObject } from "@/lib/core/json";
import type { TestReport, TestResult } from "@/lib/features/testing/views";
import { counted } from "../document/wording";
import type { EditorState, EditorStore, KnownResult } from "../state/store";

/** The report of a single test leaves the results of the others as they were. */
export function noteResults(
  store: EditorStore,
  draft: JsonObject,
  { results }: TestReport,
  scope: "all" | "one",
): void {
  const isReplaced = (old: TestResult): boolean =>
    scope === "all" ||
    results.some((it) => it.workflow_id === old.workflow_id && it.name === old.name);
  store.setState(({ testResults }) => ({
    testResults: [
      ...testResults.filter((it) => !isReplaced(it)),
      ...results.map((result) => ({ ...result, draft })),
    ],
  }));
}

export function ownResult(state: EditorState, name: string): KnownResult | undefined {
  return state.testResults.find((it) => it.workflow_id === state.workflow.id && it.name === name);
}

/** Those of the draft as it is now. */
export function currentResults({ testResults, draft }: EditorState): KnownResult[] {
  return testResults.filter((it) => it.draft === draft);
}

export function tally(results: readonly TestResult[]): string {
  const failed = results.filter((it) => !it.passed).length;
  const all = counted(results.length, "test");
  return failed > 0 ? `${failed} of ${all} failed` : `${all} passed`;
}
