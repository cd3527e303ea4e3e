import { isJsonObject, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { asDraft } from "./drawable";
import { setDocumentKey, type Edit, type Point } from "./edits";
import { unlessEmpty } from "./values";

export const NOTE_COLORS = ["yellow", "green", "blue", "purple", "red", "gray"] as const;
export const NOTE_SIZE = { width: 240, height: 140 };
export const SMALLEST_NOTE = 60;
export const LARGEST_NOTE = 10_000;

export type NoteColor = (typeof NOTE_COLORS)[number];

/** A sticky note is known by its place in the document's `notes`. */
export interface Note {
  text: string;
  color: NoteColor;
  position: Point;
  width: number;
  height: number;
}

const NO_NOTES: Note[] = [];
const readNotes = memoized((entries: Json[]) => entries.map(readNote));

/** Whatever `notes` holds reads as notes: what is missing or wrong takes its default. */
export function notesOf(document: WorkflowDocument): Note[] {
  const entries = entriesOf(document);
  return entries.length === 0 ? NO_NOTES : readNotes(entries);
}

function entriesOf(document: WorkflowDocument): Json[] {
  const { notes = null } = asDraft(document);
  if (Array.isArray(notes)) return notes;
  return notes === null ? [] : [notes];
}

function asObject(entry: Json): JsonObject {
  return isJsonObject(entry) ? entry : { text: textOf(entry) };
}

function readNote(entry: Json, index: number): Note {
  const { text, content, color, position, width, height } = asObject(entry);
  const { x, y } = objectOf(position);
  return {
    text: textOf(text ?? content),
    color: NOTE_COLORS.find((it) => it === color) ?? "yellow",
    position: {
      x: numberOr(x, index * (NOTE_SIZE.width + 20)),
      y: numberOr(y, -NOTE_SIZE.height - 40),
    },
    width: withinLimits(numberOr(width, NOTE_SIZE.width)),
    height: withinLimits(numberOr(height, NOTE_SIZE.height)),
  };
}

function numberOr(value: Json | undefined, fallback: number): number {
  return typeof value === "number" ? value : fallback;
}

function withinLimits(side: number): number {
  return Math.min(LARGEST_NOTE, Math.max(SMALLEST_NOTE, side));
}

function written({ position, ...rest }: Partial<Note>): JsonObject {
  if (!position) return rest;
  return { ...rest, position: { x: Math.round(position.x), y: Math.round(position.y) } };
}

function changeEntries(change: (entries: Json[]) => Json[]): Edit {
  return (document) => {
    const entries = change(entriesOf(document));
    return setDocumentKey("notes", unlessEmpty(entries))(document);
  };
}

const unchanged: Edit = (document) => document;

export function addNotes(notes: readonly Note[]): Edit {
  if (notes.length === 0) return unchanged;
  return changeEntries((entries) => [...entries, ...notes.map(written)]);
}

/** Keys that the canvas does not know stay as they are. */
export function updateNotes(changes: ReadonlyMap<number, Partial<Note>>): Edit {
  if (changes.size === 0) return unchanged;
  return changeEntries((entries) =>
    entries.map((entry, index) => {
      const change = changes.get(index);
      return change ? { ...asObject(entry), ...written(change) } : entry;
    }),
  );
}

export function removeNotes(indexes: readonly number[]): Edit {
  if (indexes.length === 0) return unchanged;
  return changeEntries((entries) => entries.filter((_, index) => !indexes.includes(index)));
}
