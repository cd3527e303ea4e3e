import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { NOTE_COLORS, notesOf, SMALLEST_NOTE, type Note } from "../document/notes";
import { useEditor, useEditorState } from "../editor-context";
import { changeNote } from "../state/selection-commands";
import { NOTE_STYLES } from "./note-card";

const SIDES = { Width: "width", Height: "height" } as const;

export function NoteForm({ index }: { index: number }): ReactNode {
  const { store } = useEditor();
  const note = useEditorState(({ document }) => notesOf(document)[index]);
  if (!note) return null;
  const change = (part: Partial<Note>): void => changeNote(store, index, part);
  return (
    <div className="flex flex-col gap-4 overflow-y-auto p-4">
      <Field label="Text" hint="Markdown. A note has no effect on runs.">
        <Textarea
          rows={8}
          value={note.text}
          onChange={(event) => change({ text: event.target.value })}
        />
      </Field>
      <fieldset>
        <legend className="mb-1.5 font-medium">Colour</legend>
        <div className="flex gap-2">
          {NOTE_COLORS.map((color) => (
            <input
              key={color}
              type="radio"
              name="note-color"
              aria-label={color}
              title={color}
              checked={note.color === color}
              className={cn(
                "size-7 appearance-none rounded-full border-2 checked:border-accent-ink",
                NOTE_STYLES[color],
              )}
              onChange={() => change({ color })}
            />
          ))}
        </div>
      </fieldset>
      <div className="grid grid-cols-2 gap-3">
        {Object.entries(SIDES).map(([label, side]) => (
          <Field key={side} label={label}>
            <SideInput size={note[side]} onChange={(size) => change({ [side]: size })} />
          </Field>
        ))}
      </div>
    </div>
  );
}

/** Keeps a half-typed number, which would be too small for a note, until the cursor leaves. */
function SideInput({
  size,
  onChange,
}: {
  size: number;
  onChange: (size: number) => void;
}): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <Input
      type="number"
      min={SMALLEST_NOTE}
      step={20}
      value={typed ?? size}
      onBlur={() => setTyped(null)}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.valueAsNumber >= SMALLEST_NOTE) onChange(Math.round(target.valueAsNumber));
      }}
    />
  );
}
