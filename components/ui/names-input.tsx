"use client";

import { type ReactNode, useState } from "react";
import { Input } from "./input";

const MOST_SUGGESTED = 12;

interface NamesInputProps {
  value: string[];
  onChange: (names: string[]) => void;
  /** Names that are in use elsewhere. They must match exactly, so a click adds one. */
  known?: string[];
  placeholder?: string;
}

function namesIn(text: string): string[] {
  return [...new Set(text.split(",").map((name) => name.trim()))].filter(Boolean);
}

/** Groups or tags, with commas between. */
export function NamesInput({
  value,
  onChange,
  known = [],
  placeholder,
}: NamesInputProps): ReactNode {
  const [typed, setTyped] = useState("");
  // What was typed keeps its last comma, until the value is changed from outside.
  const text = namesIn(typed).join() === value.join() ? typed : value.join(", ");
  const unused = [...new Set(known)].filter((name) => !value.includes(name)).sort();
  return (
    <>
      <Input
        autoComplete="off"
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(namesIn(target.value));
        }}
      />
      {unused.length > 0 && (
        <div className="flex flex-wrap gap-1">
          {unused.slice(0, MOST_SUGGESTED).map((name) => (
            <button
              key={name}
              type="button"
              aria-label={`Add ${name}`}
              className="h-6 max-w-full truncate rounded-md border px-1.5 text-xs text-ink-muted hover:bg-subtle"
              onClick={() => onChange([...value, name])}
            >
              + {name}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
