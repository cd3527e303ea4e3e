import { Terminal } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import { messageOf } from "@/lib/core/errors";
import { isCurl, readCurl } from "@/lib/nodes/http/curl";
import { setConfigKey } from "../document/edits";
import { useEditor } from "../editor-context";

/** Fills an HTTP node from a curl command, which is pasted into its dialog or into `children`. */
export function CurlPaste({
  nodeId,
  children,
}: {
  nodeId: string;
  children: ReactNode;
}): ReactNode {
  const { store } = useEditor();
  const [dialog, setDialog] = useState<{ command: string; fault?: string } | null>(null);
  const [notes, setNotes] = useState<string[]>([]);

  function fill(command: string): void {
    try {
      const { config, notes } = readCurl(command);
      const edits = Object.entries(config).map(([key, value]) => setConfigKey(nodeId, key, value));
      store.getState().edit((document) => edits.reduce((edited, edit) => edit(edited), document));
      setNotes(notes);
      setDialog(null);
    } catch (error) {
      setDialog({ command, fault: messageOf(error) });
    }
  }

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text/plain");
    if (!isCurl(text)) return;
    event.preventDefault();
    fill(text);
  }

  return (
    <>
      <Dialog
        open={dialog !== null}
        onOpenChange={(isOpen) => setDialog(isOpen ? { command: "" } : null)}
        size="md"
        title="Paste a curl command"
        description="It replaces this node's method, address, headers and body. Nothing is sent."
        trigger={
          <Button size="sm" className="self-start">
            <Terminal />
            Paste a curl command
          </Button>
        }
      >
        <DialogForm submitLabel="Fill the node" onSubmit={() => fill(dialog?.command ?? "")}>
          <Field label="Command" error={dialog?.fault}>
            <Textarea
              spellCheck={false}
              className="min-h-32 font-mono text-xs"
              placeholder="curl https://api.example.com/orders"
              value={dialog?.command ?? ""}
              onChange={({ target }) => setDialog({ command: target.value })}
            />
          </Field>
        </DialogForm>
      </Dialog>
      {notes.length > 0 && <Callout tone="warning">{notes.join(" ")}</Callout>}
      <div className="contents" onPasteCapture={paste}>
        {children}
      </div>
    </>
  );
}
