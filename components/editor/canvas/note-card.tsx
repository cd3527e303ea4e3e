import { type NodeProps, NodeResizer, type OnResizeEnd } from "@xyflow/react";
import { lazy, memo, type ReactNode, Suspense, useCallback } from "react";
import { cn } from "@/components/ui/cn";
import { LARGEST_NOTE, type NoteColor, notesOf, SMALLEST_NOTE } from "../document/notes";
import { useEditor, useEditorState } from "../editor-context";
import { changeNote } from "../state/selection-commands";
import type { NoteNode } from "./note-elements";

const Markdown = lazy(async () => ({
  default: (await import("@/components/ui/markdown")).Markdown,
}));

export const NOTE_STYLES: Record<NoteColor, string> = {
  yellow: "border-warning/30 bg-warning-soft",
  green: "border-success/30 bg-success-soft",
  blue: "border-info/30 bg-info-soft",
  purple: "border-plum/30 bg-plum-soft",
  red: "border-danger/30 bg-danger-soft",
  gray: "border-line-strong bg-muted",
};

export const NoteCard = memo(NoteCardContent, (before, after) => {
  return before.data === after.data && before.selected === after.selected;
});

function NoteCardContent({ data: { index, note }, selected }: NodeProps<NoteNode>): ReactNode {
  const { store } = useEditor();
  const isOpen = useEditorState((state) => state.openNote === index);
  const resized = useCallback<OnResizeEnd>(
    (_, { x, y, width, height }) =>
      changeNote(store, index, {
        position: { x, y },
        width: Math.round(width),
        height: Math.round(height),
      }),
    [store, index],
  );
  return (
    <>
      <div
        className={cn(
          "size-full overflow-hidden rounded-lg border p-3",
          NOTE_STYLES[note.color],
          selected && "border-accent-ink",
        )}
        onDoubleClick={() => store.setState({ openNote: index })}
      >
        {isOpen ? <NoteInput index={index} /> : <NoteText text={note.text} />}
      </div>
      <NodeResizer
        isVisible={selected}
        minWidth={SMALLEST_NOTE}
        minHeight={SMALLEST_NOTE}
        maxWidth={LARGEST_NOTE}
        maxHeight={LARGEST_NOTE}
        onResizeEnd={resized}
      />
    </>
  );
}

function NoteText({ text }: { text: string }): ReactNode {
  if (!text.trim()) return <p className="text-ink-muted">Double-click to write.</p>;
  return (
    <Suspense fallback={<p className="whitespace-pre-wrap">{text}</p>}>
      <Markdown className="*:first:pt-0">{text}</Markdown>
    </Suspense>
  );
}

function focusAtEnd(input: HTMLTextAreaElement | null): void {
  input?.focus({ preventScroll: true });
  input?.setSelectionRange(input.value.length, input.value.length);
}

/** Reads the store, as the card's data arrives a moment late and would make the cursor jump. */
function NoteInput({ index }: { index: number }): ReactNode {
  const { store } = useEditor();
  const text = useEditorState(({ document }) => notesOf(document)[index]?.text ?? "");
  return (
    <textarea
      ref={focusAtEnd}
      aria-label="Note"
      placeholder="Write in Markdown"
      value={text}
      className="nodrag nopan nowheel size-full resize-none outline-none placeholder:text-ink-muted"
      onChange={(event) => changeNote(store, index, { text: event.target.value })}
      onBlur={() => store.setState({ openNote: null })}
    />
  );
}
