import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import { drawingFault } from "./document/drawable";
import { useEditor, useEditorState } from "./editor-context";
import { readJsonObject, showJson } from "./fields/readers";
import { useTyped } from "./fields/use-typed";
import { useDialog } from "./use-dialog";

export function JsonDialog(): ReactNode {
  return (
    <Dialog {...useDialog("json")} size="lg" title="The workflow as JSON">
      <DraftJson cancel={<DialogCancel />} />
    </Dialog>
  );
}

/** Takes the place of the canvas while the draft cannot be drawn. */
export function MendDraft(): ReactNode {
  const fault = useEditorState((state) => drawingFault(state.draft));
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-4 p-6">
        <Callout tone="warning" title="This draft cannot be drawn">
          {fault} Mend its JSON, and the canvas comes back.
        </Callout>
        <DraftJson />
      </div>
    </div>
  );
}

function DraftJson({ cancel }: { cancel?: ReactNode }): ReactNode {
  const { store } = useEditor();
  const draft = useEditorState((state) => state.draft);
  const [text, setText] = useTyped(draft, showJson);
  const [fault, setFault] = useState<string>();

  function apply(): void {
    const read = readJsonObject(text);
    setFault("fault" in read ? read.fault : undefined);
    if ("fault" in read) return;
    store.getState().replaceDraft(read.value);
    store.setState({ dialog: null });
  }

  return (
    <>
      <Field label="Document" error={fault}>
        <div className="relative">
          <Textarea
            spellCheck={false}
            className="block field-sizing-fixed h-[52vh] max-h-none font-mono text-xs/5"
            value={text}
            onChange={(event) => setText(event.target.value, draft)}
          />
          <CopyButton text={text} label="Copy JSON" className="absolute top-1.5 right-3" />
        </div>
      </Field>
      <DialogFooter>
        {cancel}
        <Button variant="primary" onClick={apply}>
          Apply
        </Button>
      </DialogFooter>
    </>
  );
}
