import type { Node } from "@xyflow/react";
import { cutText } from "@/lib/core/json";
import { notesOf, type Note } from "../document/notes";
import type { EditorState } from "../state/store";

export type NoteNode = Node<{ index: number; note: Note }, "note">;

/** No legal node id has a colon. */
const PREFIX = "note:";
/** Under cards and edges, even when React Flow lifts it by 1000 for being selected. */
const NOTE_LAYER = -2000;

export function noteIndexOf(id: string): number | null {
  return id.startsWith(PREFIX) ? Number(id.slice(PREFIX.length)) : null;
}

export function toNoteNodes(
  { document, selection }: EditorState,
  previous: NoteNode[],
): NoteNode[] {
  return notesOf(document).map((note, index) => {
    const selected = selection.notes?.includes(index) ?? false;
    const old = previous[index];
    if (old?.data.note === note) return old.selected === selected ? old : { ...old, selected };
    const { position, width, height, text } = note;
    return {
      id: PREFIX + index,
      type: "note",
      data: { index, note },
      position,
      width,
      height,
      measured: { width, height },
      selected,
      handles: [],
      zIndex: NOTE_LAYER,
      ariaLabel: `Note: ${cutText(text, 60)}`,
    };
  });
}
