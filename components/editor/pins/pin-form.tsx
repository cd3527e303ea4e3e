import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { CodeFrame } from "@/components/ui/code-editor";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field, FieldError } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { Json } from "@/lib/core/json";
import type { Stub } from "@/lib/core/run";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { outletsOf, outputFields } from "../document/node-facts";
import { showJson } from "../fields/readers";

const loadReader = (): Promise<typeof import("../fields/json-source")> =>
  import("../fields/json-source");

interface PinFormProps {
  node: DocumentNode;
  /** What it starts from: the pin, or the last run. */
  initial: Stub | undefined;
  onPin: (pin: Stub) => void;
}

export function PinForm({ node, initial, onPin }: PinFormProps): ReactNode {
  const outlets = outletsOf(node);
  const [text, setText] = useState(() => showJson(initial ? initial.output : blankOutput(node)));
  const [branch, setBranch] = useState(initial?.branch ?? outlets[0] ?? null);
  const [fault, setFault] = useState<{ line: number; message: string }>();
  const branches = [...new Set([...outlets, initial?.branch ?? outlets[0] ?? null])];

  async function pin(): Promise<void> {
    const read = (await loadReader()).readJsonSource(text);
    if ("fault" in read) setFault(read.fault);
    else onPin({ output: read.value, branch });
  }

  return (
    <>
      <div className="flex flex-col gap-3">
        <CodeFrame
          autoFocus
          language="json"
          label="Output"
          className="[&_.cm-editor]:h-[40vh]"
          value={text}
          failedLine={fault?.line}
          onChange={(next) => {
            setText(next);
            setFault(undefined);
          }}
          onSubmit={() => void pin()}
        />
        {fault && <FieldError>{fault.message}</FieldError>}
        {branches.length > 1 && (
          <Field label="Branch" hint="The way that the run goes on.">
            <Select
              options={branches.map((it) => ({ value: it ?? "", label: it ?? "Its usual way" }))}
              value={branch ?? ""}
              onValueChange={(it) => setBranch(it || null)}
            />
          </Field>
        )}
      </div>
      <DialogFooter>
        <DialogCancel />
        <Button variant="primary" onClick={() => void pin()}>
          Pin
        </Button>
      </DialogFooter>
    </>
  );
}

function blankOutput(node: DocumentNode): Json {
  return Object.fromEntries(outputFields(node).map((key) => [key, ""]));
}
