import { Braces } from "lucide-react";
import { type AriaAttributes, type KeyboardEvent, type ReactNode, use, useRef } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/textarea";
import { sourceReferences, upstreamReferences } from "../document/upstream-references";
import { useEditor } from "../editor-context";
import { useVariables } from "../project-queries";
import { FieldScope } from "./field-scope";
import { Picker, type PickerGroup } from "./picker";

interface ReferenceInputProps extends AriaAttributes {
  value: string;
  onChange: (value: string) => void;
  /** It holds one reference without braces, where other fields embed them in text. */
  bare?: boolean;
  /** The picker offers only Start's fields and the outputs of the nodes upstream. */
  sourcesOnly?: boolean;
  /** Called in place of `onChange` when the change comes from the picker. */
  onPick?: (value: string) => void;
  /** It wraps, but takes no line break. */
  singleLine?: boolean;
  placeholder?: string;
  className?: string;
}

/** Text that may hold references, with a picker of what is upstream. */
export function ReferenceInput(props: ReferenceInputProps): ReactNode {
  const {
    value,
    onChange,
    onPick = onChange,
    bare = false,
    singleLine = bare,
    sourcesOnly,
    className,
    ...rest
  } = props;
  const { data: variables } = useVariables();
  const action = sourcesOnly ? "Pick a source" : "Insert a reference";
  const { store } = useEditor();
  const nodeId = use(FieldScope);
  const control = useRef<HTMLTextAreaElement>(null);
  // Null until the builder has been in the field: a reference then goes at its end.
  const caret = useRef<[number, number] | null>(null);

  function groups(): PickerGroup[] {
    const { document } = store.getState();
    const found = sourcesOnly
      ? sourceReferences(document, nodeId ?? "")
      : upstreamReferences(document, nodeId ?? "", variables ?? []);
    return found.map((group) => ({
      label: group.label,
      options: group.references.map(({ text, type }) => ({ value: text, label: text, note: type })),
    }));
  }

  function insert(reference: string): void {
    const [start, end] = bare ? [0, value.length] : (caret.current ?? [value.length, value.length]);
    const head = value.slice(0, start) + (bare ? reference : `{{ ${reference} }}`);
    caret.current = [head.length, head.length];
    onPick(head + value.slice(end));
  }

  function refocus(): void {
    control.current?.focus();
    if (caret.current) control.current?.setSelectionRange(...caret.current);
  }

  function refuseLineBreak(event: KeyboardEvent): void {
    if (singleLine && event.key === "Enter" && !event.nativeEvent.isComposing)
      event.preventDefault();
  }

  const trigger = (
    <Button
      variant="ghost"
      size="sm"
      aria-label={action}
      title={action}
      className="absolute top-1 right-1 size-6 px-0"
    >
      <Braces />
    </Button>
  );
  return (
    <div className="relative min-w-0 flex-1">
      <Textarea
        {...rest}
        ref={control}
        rows={1}
        spellCheck={false}
        className={cn(
          "block min-h-8 resize-none py-1.25 pr-8",
          bare && "font-mono text-xs/5",
          className,
        )}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={refuseLineBreak}
        onBlur={({ target }) => (caret.current = [target.selectionStart, target.selectionEnd])}
      />
      <Picker
        trigger={trigger}
        label={sourcesOnly ? "Search sources" : "Search references"}
        groups={groups}
        onPick={insert}
        refocus={refocus}
        monospace
      />
    </div>
  );
}
