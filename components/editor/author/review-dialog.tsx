import { type ReactNode, useEffect, useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { toast } from "@/components/ui/toast";
import type { Proposal } from "@/lib/features/author/views";
import { sameJson } from "../document/values";
import { counted } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { Comparison } from "../publishing/comparison";
import { useDialog } from "../use-dialog";
import { mergeProposal } from "./merge-proposal";

const PROBLEMS_SHOWN = 3;

interface ReviewProps {
  result: NonNullable<Proposal["result"]>;
  onAccepted: () => void;
  onRejected: () => void;
}

export function ReviewDialog(props: ReviewProps): ReactNode {
  const { store } = useEditor();
  const { base } = props.result;
  // It opens by itself only for a builder who has been waiting, and never under one who is editing.
  useEffect(() => {
    const { dialog, drawer, draft } = store.getState();
    if (!dialog && (drawer ?? "author") === "author" && sameJson(draft, base))
      store.setState({ dialog: "proposal" });
    return () =>
      store.setState(({ dialog }) => ({ dialog: dialog === "proposal" ? null : dialog }));
  }, [store, base]);
  return (
    <Dialog {...useDialog("proposal")} size="xl" title="Review the change">
      <Review {...props} />
    </Dialog>
  );
}

function Review({ result, onAccepted, onRejected }: ReviewProps): ReactNode {
  const { store, autosave } = useEditor();
  const draft = useEditorState((state) => state.draft);
  const merged = useMemo(() => mergeProposal(draft, result), [draft, result]);
  // So that the change is laid over what another tab has saved.
  useEffect(() => void autosave.refresh(), [autosave]);
  const { summary, problems, base } = result;

  function accept(): void {
    store.getState().replaceDraft(merged);
    store.setState({ dialog: null, drawer: null, reveal: { nodeId: null } });
    toast.success("The change is in your draft. Undo takes it back.");
    onAccepted();
  }

  function reject(): void {
    store.setState({ dialog: null });
    onRejected();
  }

  return (
    <div className="flex flex-col gap-3">
      <p className="wrap-anywhere whitespace-pre-wrap">
        <span className="font-medium">The model says: </span>
        {summary}
      </p>
      {problems.length > 0 && (
        <Callout tone="warning" title={`The model left ${counted(problems.length, "problem")}`}>
          {problems
            .slice(0, PROBLEMS_SHOWN)
            .map(({ message }) => message)
            .join(" ")}
        </Callout>
      )}
      {!sameJson(draft, base) && (
        <Callout>
          The draft was edited meanwhile. Those edits stay, also where the model changed the same
          field.
        </Callout>
      )}
      <Comparison title="From your draft to the proposal" before={draft} after={merged} />
      <DialogFooter className="mt-2">
        <DialogCancel>Decide later</DialogCancel>
        <Button onClick={reject}>Reject</Button>
        <Button variant="primary" disabled={sameJson(draft, merged)} onClick={accept}>
          Accept
        </Button>
      </DialogFooter>
    </div>
  );
}
