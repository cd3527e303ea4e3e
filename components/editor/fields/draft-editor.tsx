import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeFrame } from "@/components/ui/code-editor";
import { CopyButton } from "@/components/ui/copy-button";
import { DialogFooter } from "@/components/ui/dialog";
import { FieldError } from "@/components/ui/field";
import { optionsOf } from "../forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { JsonObject } from "@/lib/core/json";
import { mergeDrafts } from "../document/merge";
import { sameJson } from "../document/values";
import { wantedProblem } from "../drawer/show-problem";
import { useEditor, useEditorState } from "../editor-context";
import type { UnappliedSource } from "../state/unfinished";
import { locateProblems, readSource, writeSource, type SourceFormat } from "./draft-source";
import type { SourceFault } from "./json-source";

const FORMATS = optionsOf({ json: "JSON", yaml: "YAML" });

const MOST_PROBLEMS = 50;

export default function DraftEditor({ canCancel }: { canCancel?: boolean }): ReactNode {
  const { store } = useEditor();
  const draft = useEditorState((state) => state.draft);
  const problems = useEditorState((state) => state.workflow.problems);
  const unapplied = useEditorState((state) => state.unapplied);
  const [chosenFormat, setFormat] = useState<SourceFormat>(unapplied?.format ?? "json");
  const untouched = useMemo(() => writeSource(draft, chosenFormat), [draft, chosenFormat]);
  const { format, text, over } = unapplied ?? {
    format: chosenFormat,
    text: untouched,
    over: draft,
  };
  const isBehind = useMemo(() => !sameJson(over, draft), [over, draft]);
  // The text that the problems were placed in. It follows a pause in typing, and not each key.
  const [checked, setChecked] = useState(text);
  const written = unapplied ? checked : untouched;
  const shown = useMemo(() => problems.slice(0, MOST_PROBLEMS), [problems]);
  const located = useMemo(() => locateProblems(written, shown), [written, shown]);
  const [fault, setFault] = useState<SourceFault>();
  const [chosen, setChosen] = useState(() => shown.findIndex((it) => it === wantedProblem(store)));

  function change(source: Pick<UnappliedSource, "format" | "text">): void {
    store.setState({ unapplied: { ...source, over } });
    setFault(undefined);
  }

  function discard(): void {
    store.setState({ unapplied: null });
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
    setFormat(to);
    if (!unapplied) return;
    const converted = writeSource(value, to);
    change({ format: to, text: converted });
    setChecked(converted);
  }

  function close(): void {
    store.setState({ unapplied: null, dialog: null });
  }

  function apply(): void {
    const value = read();
    if (!value) return;
    const next = isBehind ? mergeDrafts(over, value, draft) : value;
    if (!sameJson(next, draft)) store.getState().replaceDraft(next);
    close();
  }

  async function check(typed: string): Promise<SourceFault[]> {
    const reading = readSource(typed, format);
    if ("fault" in reading) return [reading.fault];
    setChecked(typed);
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
        {isBehind && (
          <Callout
            tone="warning"
            action={
              <Button size="sm" onClick={discard}>
                Discard my text
              </Button>
            }
          >
            The draft has changed since you began this text. Apply adds your changes to it, and
            where both changed one value, yours wins.
          </Callout>
        )}
        <CodeFrame
          key={format}
          autoFocus={canCancel && !unapplied}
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
