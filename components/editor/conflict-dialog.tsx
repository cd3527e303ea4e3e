import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import { saveCopy } from "@/lib/server/actions/editor";
import { asCopy } from "./document/edits";
import { useEditor, useEditorState } from "./editor-context";
import { Comparison } from "./publishing/comparison";
import { useDialog } from "./use-dialog";

export function ConflictDialog(): ReactNode {
  return (
    <Dialog
      {...useDialog("conflict")}
      size="xl"
      title="This workflow was changed somewhere else"
      description="Another tab or another person saved it after you opened it. Both versions are intact, and Undo brings back the one that you do not choose."
    >
      <Choice />
    </Dialog>
  );
}

function Choice(): ReactNode {
  const { autosave, projectId } = useEditor();
  const theirs = useEditorState((state) => state.conflict?.draft);
  const mine = useEditorState((state) => state.draft);
  const copying = useAction(once("copy", saveCopy), ({ id, name }) => {
    autosave.resolveConflict("theirs");
    const open = (): unknown => window.open(editorAddress(projectId, id));
    toast.success(`Saved your version as “${name}”.`, { action: { label: "Open", onClick: open } });
  });
  if (!theirs) return null;
  return (
    <>
      {/* Takes the focus, or the space that somebody is just typing would press a button. */}
      <div tabIndex={0} className="rounded-lg outline-offset-4">
        <Comparison
          title="What yours would change in the saved version"
          before={theirs}
          after={mine}
        />
      </div>
      {copying.error && (
        <Callout tone="danger" className="mt-4">
          {copying.error.message}
        </Callout>
      )}
      <DialogFooter>
        <Button
          className="mr-auto"
          loading={copying.pending}
          onClick={() => copying.run(projectId, JSON.stringify(asCopy(mine)))}
        >
          Save mine as a copy
        </Button>
        <Button onClick={() => autosave.resolveConflict("theirs")}>Use the saved version</Button>
        <Button variant="primary" onClick={() => autosave.resolveConflict("mine")}>
          Keep mine
        </Button>
      </DialogFooter>
    </>
  );
}
