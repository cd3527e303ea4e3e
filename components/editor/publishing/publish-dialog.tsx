import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { ActionResult } from "@/components/api";
import { ImpactPanel } from "@/components/impact/impact-panel";
import { warnOf } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import type { TestReport } from "@/lib/features/testing/views";
import { publish } from "@/lib/server/actions/editor";
import { counted } from "../document/wording";
import { ProblemList } from "../drawer/problem-list";
import { useEditor, useEditorState } from "../editor-context";
import { draftRefusal } from "../state/draft-refusal";
import { problemsOf, type WorkflowFacts } from "../state/store";
import { currentResults, noteResults } from "../tests/test-results";
import { useDialog } from "../use-dialog";
import { notePublished } from "./published-facts";
import { TestGate } from "./test-gate";
import { VersionComparison } from "./version-comparison";

const STALE =
  "The draft was saved from somewhere else, so nothing was published. This page now shows that draft: look it over, then publish.";

export function PublishDialog(): ReactNode {
  const isCompared = useEditorState(
    (state) => state.workflow.published_version !== null && problemsOf(state).length === 0,
  );
  return (
    <Dialog
      {...useDialog("publish")}
      size={isCompared ? "xl" : "md"}
      title="Publish this workflow"
      description="The draft becomes a version that never changes. People, agents and the API get it from their next run."
    >
      <PublishForm />
    </Dialog>
  );
}

function PublishForm(): ReactNode {
  const { autosave, store, workflowId } = useEditor();
  const problems = useEditorState((state) => problemsOf(state).length);
  const version = useEditorState(({ workflow }) => workflow.published_version);
  const revision = useEditorState(({ workflow }) => workflow.revision);
  const results = useEditorState(useShallow(currentResults));
  const [isForced, setIsForced] = useState(false);
  const [note, setNote] = useState("");

  // So that the problems on show are those of the last keystroke.
  useEffect(() => void autosave.flush(), [autosave]);

  async function saveAndPublish(force: boolean): Promise<ActionResult<WorkflowFacts>> {
    const error = await draftRefusal(store, autosave, "publish");
    if (error) return { ok: false, error };
    const { draft, workflow } = store.getState();
    const result = await publish(workflowId, {
      note,
      revision: workflow.revision,
      force,
    });
    // Failures from before would contradict a publish whose tests have just passed.
    if (result.ok && !force)
      store.setState(({ testResults }) => ({ testResults: testResults.filter((it) => it.passed) }));
    if (result.ok) {
      warnOf(result.value.warnings);
      return result;
    }
    if (result.error.code === "tests_failed")
      noteResults(store, draft, result.error.details?.report as TestReport, "all");
    await autosave.refresh();
    const isStale = result.error.code === "stale_revision";
    return isStale ? { ok: false, error: { ...result.error, message: STALE } } : result;
  }

  const publishing = useAction(saveAndPublish, (facts) => {
    notePublished(store, facts);
    store.setState({ dialog: null });
    toast.success(`Version ${facts.published_version} of ${facts.slug} is live.`);
  });

  const hasFailed = problems === 0 && results.some((it) => !it.passed);
  const error = hasFailed && publishing.error?.code === "tests_failed" ? null : publishing.error;

  function start(force: boolean): void {
    if (publishing.pending) return;
    setIsForced(force);
    publishing.run(force);
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    start(false);
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Note" hint="Optional. It is shown in the list of versions.">
        <Input
          autoComplete="off"
          maxLength={2000}
          placeholder="What changed, and why"
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
      </Field>
      {problems > 0 ? (
        <div>
          <p role="alert" className="mb-1.5 font-medium text-danger">
            Mend {counted(problems, "problem")} before publishing
          </p>
          <div className="max-h-56 overflow-y-auto rounded-lg border p-1">
            <ProblemList />
          </div>
        </div>
      ) : (
        <>
          {error && <Callout tone="danger">{error.message}</Callout>}
          <TestGate results={results} isPublishing={publishing.pending} />
          <ImpactPanel workflowId={workflowId} change="publish" revision={revision} />
          {version !== null && (
            <VersionComparison
              title={`Changes since version ${version}`}
              from={version}
              to="draft"
            />
          )}
        </>
      )}
      <DialogFooter className="mt-1">
        {hasFailed && (
          <Button
            className="mr-auto text-danger"
            loading={publishing.pending && isForced}
            onClick={() => start(true)}
          >
            Publish anyway
          </Button>
        )}
        <DialogCancel />
        <Button
          type="submit"
          variant="primary"
          disabled={problems > 0}
          loading={publishing.pending && !isForced}
        >
          Publish
        </Button>
      </DialogFooter>
    </form>
  );
}
