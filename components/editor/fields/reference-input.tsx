import { Braces } from "lucide-react";
import {
  type AriaAttributes,
  type ChangeEvent,
  type KeyboardEvent,
  type ReactNode,
  use,
  useId,
  useRef,
} from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/textarea";
import {
  sourceReferences,
  upstreamReferences,
  type ReferenceGroup,
} from "../document/upstream-references";
import { useEditor } from "../editor-context";
import { useVariables } from "../project-queries";
import { valueAt } from "./completion";
import { FieldScope } from "./field-scope";
import { Picker, type PickerGroup } from "./picker";
import { ReferencePreview } from "./reference-preview";
import { glimpse } from "./run-values";
import { SuggestionList } from "./suggestion-list";
import { useCompletion } from "./use-completion";
import { useRootValues } from "./use-root-values";

interface ReferenceInputProps extends AriaAttributes {
  value: string;
  onChange: (value: string) => void;
  /** It holds one reference without braces, where other fields embed them in text. */
  bare?: boolean;
  /** The picker offers only Start's fields and the outputs of the nodes upstream. */
  sourcesOnly?: boolean;
  /** Called in place of `onChange` when the change comes from the picker or from completion. */
  onPick?: (value: string) => void;
  /** It wraps, but takes no line break. */
  singleLine?: boolean;
  placeholder?: string;
  className?: string;
}

/** Text that may hold references, with completion, a picker and a preview. */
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

  const values = useRootValues();
  const completion = useCompletion({ control, bare, values, groups: offered, onChange, onPick });
  const { menu } = completion;
  const listId = useId();

  function offered(): ReferenceGroup[] {
    const { document } = store.getState();
    return sourcesOnly
      ? sourceReferences(document, nodeId ?? "")
      : upstreamReferences(document, nodeId ?? "", variables ?? []);
  }

  function groups(): PickerGroup[] {
    return offered().map((group) => ({
      label: group.label,
      options: group.references.map(({ text, type }) => {
        const known = valueAt(values, text);
        return { value: text, label: text, note: known === undefined ? type : glimpse(known, 30) };
      }),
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

  function press(event: KeyboardEvent): void {
    const isLineBreak = event.key === "Enter" && !event.nativeEvent.isComposing;
    if (completion.press(event) || (singleLine && isLineBreak)) event.preventDefault();
  }

  function type({ target, nativeEvent }: ChangeEvent<HTMLTextAreaElement>): void {
    onChange(target.value);
    const { data, inputType } = nativeEvent as InputEvent;
    const isOneKey = data?.length === 1 || inputType === "deleteContentBackward";
    if (isOneKey && target.value !== "") completion.open();
    else completion.close();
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
        aria-autocomplete="list"
        aria-controls={menu ? listId : undefined}
        aria-activedescendant={menu ? `${listId}-${menu.active}` : undefined}
        onChange={type}
        onKeyDown={press}
        onBlur={({ target }) => {
          caret.current = [target.selectionStart, target.selectionEnd];
          completion.leave();
        }}
      />
      <ReferencePreview text={value} bare={bare} values={values} />
      {menu && (
        <SuggestionList
          id={listId}
          anchor={control}
          menu={menu}
          values={values}
          onAccept={completion.accept}
          onClose={completion.close}
        />
      )}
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
