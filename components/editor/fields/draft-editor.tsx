import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { CodeFrame } from "@/components/ui/code-editor";
import { CopyButton } from "@/components/ui/copy-button";
import { DialogFooter } from "@/components/ui/dialog";
import { FieldError } from "@/components/ui/field";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { JsonObject } from "@/lib/core/json";
import { sameJson } from "../document/values";
import { wantedProblem } from "../drawer/show-problem";
import { useEditor, useEditorState } from "../editor-context";
import { locateProblems, readSource, writeSource, type SourceFormat } from "./draft-source";
import type { SourceFault } from "./json-source";

const FORMATS = [
  { value: "json", label: "JSON" },
  { value: "yaml", label: "YAML" },
] as const;

const MOST_PROBLEMS = 50;

interface Source {
  format: SourceFormat;
  text: string;
}

/** What was typed over a draft and not applied. A stray Escape closes the dialog, and must not lose it. */
const unapplied = new WeakMap<JsonObject, Source>();

export default function DraftEditor({ canCancel }: { canCancel?: boolean }): ReactNode {
  const { store } = useEditor();
  const draft = useEditorState((state) => state.draft);
  const problems = useEditorState((state) => state.workflow.problems);
  const [held, setHeld] = useState<Source & { over?: JsonObject }>({ format: "json", text: "" });
  // The text that the problems were placed in. It follows a pause in typing, and not each key.
  const [written, setWritten] = useState("");
  if (held.over !== draft) {
    const source = unapplied.get(draft) ?? { ...held, text: writeSource(draft, held.format) };
    setHeld({ ...source, over: draft });
    setWritten(source.text);
  }
  const { format, text } = held;
  const shown = useMemo(() => problems.slice(0, MOST_PROBLEMS), [problems]);
  const located = useMemo(() => locateProblems(written, shown), [written, shown]);
  const [fault, setFault] = useState<SourceFault>();
  const [chosen, setChosen] = useState(() => shown.findIndex((it) => it === wantedProblem(store)));

  function change(source: Source): void {
    unapplied.set(draft, source);
    setHeld({ ...source, over: draft });
    setFault(undefined);
  }

  function read(): JsonObject | null {
    const reading = readSource(text, format);
    if ("value" in reading) return reading.value;
    setFault(reading.fault);
    return null;
  }

  function convert(to: SourceFormat): void {
    const value = read();
    if (!value) return;
    const converted = writeSource(value, to);
    change({ format: to, text: converted });
    setWritten(converted);
  }

  function close(): void {
    unapplied.delete(draft);
    store.setState({ dialog: null });
  }

  function apply(): void {
    const value = read();
    if (!value) return;
    if (!sameJson(value, draft)) store.getState().replaceDraft(value);
    close();
  }

  async function check(typed: string): Promise<SourceFault[]> {
    const reading = readSource(typed, format);
    if ("fault" in reading) return [reading.fault];
    setWritten(typed);
    return locateProblems(typed, shown);
  }

  return (
    <>
      <div className="flex flex-col gap-2">
        <div className="flex items-center justify-between">
          <SegmentedControl
            label="Format"
            options={FORMATS}
            value={format}
            onValueChange={convert}
          />
          <CopyButton text={text} label={`Copy ${format.toUpperCase()}`} />
        </div>
        <CodeFrame
          key={format}
          autoFocus={canCancel && !unapplied.has(draft)}
          language={format}
          label="Document"
          className="[&_.cm-editor]:h-[48vh]"
          value={text}
          failedLine={fault?.line ?? (text === written ? located[chosen]?.line : null)}
          check={check}
          onChange={(typed) => {
            change({ format, text: typed });
            setChosen(-1);
          }}
          onSubmit={apply}
        />
        {fault && <FieldError>{fault.message}</FieldError>}
        {!fault && <LocatedProblems problems={located} onChoose={setChosen} />}
      </div>
      <DialogFooter>
        <span className="mr-auto text-xs text-ink-muted">Undo takes back what you apply.</span>
        {canCancel && <Button onClick={close}>Cancel</Button>}
        <Button variant="primary" onClick={apply}>
          Apply
        </Button>
      </DialogFooter>
    </>
  );
}

function LocatedProblems(props: {
  problems: SourceFault[];
  onChoose: (index: number) => void;
}): ReactNode {
  if (props.problems.length === 0) return null;
  return (
    <ul aria-label="Problems of the saved draft" className="max-h-18 overflow-y-auto text-xs/6">
      {props.problems.map(({ message }, index) => (
        <li key={index}>
          <button
            type="button"
            className="w-full rounded-sm px-1 text-left wrap-anywhere text-danger -outline-offset-2 hover:bg-muted"
            onClick={() => props.onChoose(index)}
          >
            {message}
          </button>
        </li>
      ))}
    </ul>
  );
}
