import { ListChecks, Play, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { initialDraft, toInput } from "@/components/run/input-draft";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";
import { useEditor, useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { showTest } from "../state/commands";
import { startSchema } from "../state/start-node";
import { addTest, testsOf } from "./test-edits";
import { TestForm } from "./test-form";
import { CallerTests, OwnTests } from "./test-list";
import { TestOutcome } from "./test-outcome";
import { currentResults, tally } from "./test-results";
import { type TestRunner, useRunTests } from "./use-run-tests";

export function TestsTab({ isOnShow }: { isOnShow: boolean }): ReactNode {
  // It outlives what is drawn, so that tests run on behind another tab.
  const runner = useRunTests();
  return isOnShow && <Tests runner={runner} />;
}

function Tests({ runner }: { runner: TestRunner }): ReactNode {
  const { store, workflowId } = useEditor();
  const count = useEditorState(({ draft }) => testsOf(draft).length);
  const shown = useEditorState((state) => state.shownTest);
  const callers = useEditorState(
    useShallow((state) => state.testResults.filter((it) => it.workflow_id !== workflowId)),
  );
  // The choice lapses when one of the draft's own tests is asked for.
  const [picked, setPicked] = useState<{ at: number; over: typeof shown } | null>(null);
  const index = Math.min(Math.max(shown.index, 0), count - 1);
  const pickedCaller = picked?.over === shown ? callers[picked.at] : undefined;
  const caller = pickedCaller ?? (count === 0 ? callers[0] : undefined);
  const isStale = useEditorState(({ draft }) => caller !== undefined && caller.draft !== draft);
  const listError = useFieldError("tests", { exact: true });

  function add(): void {
    const schema = startSchema(store.getState()) ?? DEFAULT_INPUT_SCHEMA;
    store.getState().edit(addTest(toInput(schema, initialDraft(schema))));
    showTest(store, count, `tests.${count}.name`);
  }

  function detail(): ReactNode {
    if (caller) {
      const note = isStale
        ? "The draft has changed since."
        : "It ran with this draft in place of the published version.";
      return <TestOutcome named result={caller} note={note} className="p-4" />;
    }
    if (count > 0) return <TestForm key={index} index={index} runner={runner} />;
    return (
      <EmptyState
        icon={ListChecks}
        title="No tests yet"
        description="Add one here, or open a good run in the Debugger and save it as a test. Tests run before each publish, and never write to an outside system."
        className="flex-1 py-4"
      />
    );
  }

  return (
    <div className="grid h-full grid-cols-[minmax(13rem,1fr)_minmax(0,2fr)] divide-x">
      <div className="flex min-h-0 min-w-0 flex-col">
        <div className="flex h-11 shrink-0 items-center gap-1.5 border-b px-3">
          <Button
            size="sm"
            loading={runner.running !== null && runner.running.name === undefined}
            onClick={() => runner.run()}
          >
            <Play />
            Run all
          </Button>
          <Button size="sm" variant="ghost" data-add-test onClick={add}>
            <Plus />
            Add test
          </Button>
        </div>
        <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto p-2">
          <Tally runner={runner} />
          {runner.error && <RunError runner={runner} />}
          {listError && <Callout tone="danger">{listError}</Callout>}
          <OwnTests count={count} chosen={caller ? null : index} running={runner.running} />
          <CallerTests
            results={callers}
            chosen={caller}
            onChoose={(at) => setPicked({ at, over: shown })}
          />
        </div>
      </div>
      <div role="group" aria-label="Chosen test" className="flex min-h-0 flex-col overflow-y-auto">
        {detail()}
      </div>
    </div>
  );
}

function Tally({ runner }: { runner: TestRunner }): ReactNode {
  const text = useEditorState((state) => {
    if (runner.running) return "Running…";
    const results = currentResults(state);
    if (results.length > 0) return tally(results);
    if (state.testResults.length > 0) return "The draft has changed since the last run";
    return runner.foundNone ? "There were no tests to run" : "Not run yet";
  });
  return (
    <p role="status" aria-label="Tests" className="px-2 pt-1 font-medium">
      {text}
    </p>
  );
}

function RunError({ runner: { error } }: { runner: TestRunner }): ReactNode {
  const isInvalid = error?.code === "invalid_workflow";
  return (
    <Callout tone="danger">
      {isInvalid ? "Mend the draft’s problems, and its tests can run." : error?.message}
    </Callout>
  );
}
