import { type ReactNode, useEffect, useRef, useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { Kbd } from "@/components/ui/kbd";
import { LONGEST_SEARCH } from "@/lib/core/run";
import { SEARCH_ID } from "./use-list-keys";

const PAUSE_MS = 250;

interface RunSearchProps {
  value: string;
  onChange: (value: string) => void;
}

export function RunSearch({ value, onChange }: RunSearchProps): ReactNode {
  const [text, setText] = useState(value);
  const [sent, setSent] = useState(value);
  const [seen, setSeen] = useState(value);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  // The address also changes by Back and by Clear filters. Its echo of a search must not undo later typing.
  if (value !== seen) {
    setSeen(value);
    setSent(value);
    if (value !== sent) setText(value);
  }

  function send(next: string): void {
    clearTimeout(timer.current);
    setSent(next);
    if (next !== value) onChange(next);
  }

  return (
    <div className="relative min-w-56 flex-1">
      <SearchInput
        id={SEARCH_ID}
        label="Search runs"
        placeholder="Search input, output, error or id"
        aria-keyshortcuts="/"
        maxLength={LONGEST_SEARCH}
        value={text}
        onChange={({ target: { value: next } }) => {
          setText(next);
          clearTimeout(timer.current);
          timer.current = setTimeout(() => send(next), PAUSE_MS);
        }}
        onKeyDown={({ key }) => key === "Enter" && send(text)}
        onBlur={() => send(text)}
      />
      {!text && (
        <Kbd aria-hidden className="pointer-events-none absolute top-1.75 right-2">
          /
        </Kbd>
      )}
    </div>
  );
}
