import { Braces } from "lucide-react";
import { type AriaAttributes, type KeyboardEvent, type ReactNode, use, useRef } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/textarea";
import { upstreamReferences } from "../document/upstream-references";
import { useEditor } from "../editor-context";
import { FieldScope } from "./field-scope";
import { Picker, type PickerGroup } from "./picker";

interface ReferenceInputProps extends AriaAttributes {
  value: string;
  onChange: (value: string) => void;
  /** It holds one reference without braces, where other fields embed them in text. */
  bare?: boolean;
  /** It wraps, but takes no line break. */
  singleLine?: boolean;
  placeholder?: string;
  className?: string;
}

/** Text that may hold references, with a picker of what is upstream. */
export function ReferenceInput(props: ReferenceInputProps): ReactNode {
  const { value, onChange, bare = false, singleLine = bare, className, ...rest } = props;
  const { store } = useEditor();
  const nodeId = use(FieldScope);
  const control = useRef<HTMLTextAreaElement>(null);
  // Null until the builder has been in the field: a reference then goes at its end.
  const caret = useRef<[number, number] | null>(null);

  function groups(): PickerGroup[] {
    return upstreamReferences(store.getState().document, nodeId ?? "").map((group) => ({
      label: group.label,
      options: group.references.map((it) => ({ value: it, label: it })),
    }));
  }

  function insert(reference: string): void {
    const [start, end] = bare ? [0, value.length] : (caret.current ?? [value.length, value.length]);
    const head = value.slice(0, start) + (bare ? reference : `{{ ${reference} }}`);
    caret.current = [head.length, head.length];
    onChange(head + value.slice(end));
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
      aria-label="Insert a reference"
      title="Insert a reference"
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
        label="Search references"
        groups={groups}
        onPick={insert}
        refocus={refocus}
        monospace
      />
    </div>
  );
}
