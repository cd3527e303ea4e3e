import { type ReactNode, use, useId, useState } from "react";
import { FieldError } from "@/components/ui/field";
import { CodeInput } from "@/components/ui/input";
import type { Key } from "@/lib/core/workflow/reference";
import { FieldScope } from "./field-scope";
import { loadRenaming, useRename } from "./use-rename";

interface NameInputProps {
  label: string;
  name: string;
  /** The names that it may not have. Its own may be among them. */
  taken: readonly string[];
  invalid?: boolean;
  onRename: (name: string) => void;
  onFocus?: () => void;
}

/** The name of a key, a field or a case. While an empty or taken one is typed, the draft has the old one. */
export function NameInput(props: NameInputProps): ReactNode {
  const { label, name, taken, invalid, onRename, onFocus } = props;
  const errorId = useId();
  const [typing, setTyping] = useState<{ text: string; old: string; others: string[] }>();
  const isTaken = typing?.others.includes(typing.text) ?? false;

  function type(text: string): void {
    const { old, others } = typing ?? { old: name, others: taken.filter((it) => it !== name) };
    setTyping({ text, old, others });
    const isUsable = text.trim() !== "" && !others.includes(text);
    onRename(isUsable && !isIndex(text) ? text : old);
  }

  function leave(): void {
    if (typing && isIndex(typing.text) && !isTaken) onRename(typing.text);
    setTyping(undefined);
  }

  return (
    <div className="min-w-0 flex-1 space-y-1">
      <CodeInput
        aria-label={label}
        aria-invalid={isTaken || invalid || undefined}
        aria-describedby={isTaken ? errorId : undefined}
        value={typing?.text ?? name}
        onChange={(event) => type(event.target.value)}
        onFocus={onFocus}
        onBlur={leave}
      />
      {isTaken && <FieldError id={errorId}>That name is taken.</FieldError>}
    </div>
  );
}

/** An object puts such keys first, which would move the row from under the cursor. */
function isIndex(name: string): boolean {
  return /^\d+$/.test(name);
}

/** The name of a field of the node's output, inside the object at `within`. Its readers follow it. */
export function OutputNameInput({
  within = [],
  ...props
}: Omit<NameInputProps, "onRename"> & { within?: Key[] }): ReactNode {
  const rename = useRename({ nodeId: use(FieldScope) ?? "", path: [...within, props.name] });
  return <NameInput {...props} onRename={rename} onFocus={() => void loadRenaming()} />;
}
