import { type ReactNode, useId } from "react";
import { FieldError } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useTyped } from "./use-typed";

interface NameInputProps {
  label: string;
  name: string;
  /** The names that it may not have. Its own may be among them. */
  taken: readonly string[];
  onRename: (name: string) => void;
  invalid?: boolean;
}

/** The name of a key, a field or a case. An empty or taken one never reaches the draft. */
export function NameInput({ label, name, taken, onRename, invalid }: NameInputProps): ReactNode {
  const errorId = useId();
  const [text, setText] = useTyped(name, (it) => it);
  const isTaken = (it: string): boolean => it !== name && taken.includes(it);
  const isUsable = (it: string): boolean => it.trim() !== "" && !isTaken(it);

  function type(typed: string): void {
    // An object puts keys that are numbers first, which would move the row from under the cursor.
    const appliesNow = isUsable(typed) && !/^\d+$/.test(typed);
    setText(typed, appliesNow ? typed : name);
    if (appliesNow) onRename(typed);
  }

  function leave(): void {
    if (text === name) return;
    setText(name, name);
    if (isUsable(text)) onRename(text);
  }

  return (
    <div className="min-w-0 flex-1 space-y-1">
      <Input
        aria-label={label}
        aria-invalid={isTaken(text) || invalid || undefined}
        aria-describedby={isTaken(text) ? errorId : undefined}
        autoComplete="off"
        spellCheck={false}
        className="font-mono text-xs"
        value={text}
        onChange={(event) => type(event.target.value)}
        onBlur={leave}
      />
      {isTaken(text) && <FieldError id={errorId}>That name is taken.</FieldError>}
    </div>
  );
}
