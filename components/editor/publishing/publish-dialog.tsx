import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import { textOf } from "../document/values";
import { counted } from "../document/wording";
import { ProblemList } from "../drawer/problem-list";
import { useEditor, useEditorState } from "../editor-context";
import { draftRefusal } from "../state/draft-refusal";
import { problemsOf, type WorkflowFacts } from "../state/store";
import { useDialog } from "../use-dialog";
import { notePublished } from "./published-facts";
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
  const { actions, autosave, store, workflowId } = useEditor();
  const problems = useEditorState((state) => problemsOf(state).length);
  const version = useEditorState(({ workflow }) => workflow.published_version);
  const isDescribed = useEditorState(({ draft }) => textOf(draft.description).trim() !== "");
  const [note, setNote] = useState("");

  // So that the problems on show are those of the last keystroke.
  useEffect(() => void autosave.flush(), [autosave]);

  async function publish(): Promise<ActionResult<WorkflowFacts>> {
    const error = await draftRefusal(store, autosave);
    if (error) return { ok: false, error };
    const { revision } = store.getState().workflow;
    const result = await actions.publish(workflowId, { note, revision });
    if (result.ok) return result;
    await autosave.refresh();
    const isStale = result.error.code === "stale_revision";
    return isStale ? { ok: false, error: { ...result.error, message: STALE } } : result;
  }

  const publishing = useAction(publish, (facts) => {
    notePublished(store, facts);
    store.setState({ dialog: null });
    toast.success(`Version ${facts.published_version} of ${facts.slug} is live.`);
  });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    publishing.run();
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
          {version !== null && (
            <VersionComparison
              title={`Changes since version ${version}`}
              from={version}
              to="draft"
            />
          )}
          {!isDescribed && (
            <Callout tone="warning">
              It has no description. Agents choose a workflow by its description, so they may pass
              this one over.
            </Callout>
          )}
          {publishing.error && <Callout tone="danger">{publishing.error.message}</Callout>}
        </>
      )}
      <DialogFooter className="mt-1">
        <DialogCancel />
        <Button
          type="submit"
          variant="primary"
          disabled={problems > 0}
          loading={publishing.pending}
        >
          Publish
        </Button>
      </DialogFooter>
    </form>
  );
}
