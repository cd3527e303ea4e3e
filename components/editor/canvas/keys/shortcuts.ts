import type { Point } from "../../document/edits";
import type { EditorSession } from "../../editor-context";
import { duplicateSelection } from "../../state/clipboard";
import { removeAndFocus } from "../../state/commands";
import { addNote, goTowards, nudge, selectAll, tidy } from "../../state/selection-commands";
import type { EditorState } from "../../state/store";
import { isFocusIn, type KeyScope } from "./key-scope";

export const SHORTCUT_GROUPS = ["Add and edit", "Select and move", "View", "Workflow"] as const;

type Run = (session: EditorSession) => unknown;

/** One list gives the keys, the help sheet and the commands of the search. */
interface Shortcut {
  label: string;
  /** The first is the one shown. */
  chords: string[];
  /** By default `idle`. */
  scope?: KeyScope;
  /** Missing where the browser or the pointer does the work. */
  run?: Run;
  /** It makes no sense as a command of the search. */
  isKeyOnly?: boolean;
}

function set(change: Partial<EditorState>): Run {
  return ({ store }) => store.setState(change);
}

function on(act: (state: EditorState) => void): Run {
  return ({ store }) => act(store.getState());
}

const remove: Run = ({ store }) => removeAndFocus(store);

function editSelection({ store }: EditorSession): void {
  const { nodes, notes = [] } = store.getState().selection;
  if (nodes.length === 0 && notes.length === 1) return store.setState({ openNote: notes[0] });
  const panel = document.querySelector("[aria-label=Properties]");
  (panel?.querySelector<HTMLElement>("input, textarea") ?? panel?.querySelector("button"))?.focus();
}

export const SHORTCUTS: Record<(typeof SHORTCUT_GROUPS)[number], Shortcut[]> = {
  "Add and edit": [
    {
      label: "Add, find or run",
      chords: ["Mod K"],
      scope: "page",
      run: set({ search: {} }),
      isKeyOnly: true,
    },
    { label: "Add a sticky note", chords: ["N"], run: ({ store }) => addNote(store) },
    { label: "Edit the selection", chords: ["E"], run: editSelection, isKeyOnly: true },
    { label: "Copy", chords: ["Mod C"] },
    { label: "Cut", chords: ["Mod X"] },
    { label: "Paste", chords: ["Mod V"] },
    { label: "Duplicate", chords: ["Mod D"], run: duplicateSelection },
    // A stray Backspace after a button of the panel has gone must not take the node away.
    { label: "Delete", chords: ["Delete", "Backspace"], scope: "canvas", run: remove },
    { label: "Undo", chords: ["Mod Z"], scope: "editor", run: on((it) => it.travel("undo")) },
    {
      label: "Redo",
      chords: ["Mod Shift Z", "Mod Y"],
      scope: "editor",
      run: on((it) => it.travel("redo")),
    },
  ],
  "Select and move": [
    { label: "Select all", chords: ["Mod A"], run: ({ store }) => selectAll(store) },
    { label: "Add to the selection", chords: ["Shift Click"] },
    { label: "Select with a box", chords: ["Shift Drag"] },
    { label: "Select the next node", chords: ["Alt Arrows"] },
    { label: "Move", chords: ["Arrows"] },
    { label: "Move further", chords: ["Shift Arrows"] },
    { label: "Tidy up", chords: ["L"], run: ({ store }) => tidy(store) },
    {
      label: "Leave the panel, or deselect",
      chords: ["Escape"],
      scope: "page",
      run: escape,
      isKeyOnly: true,
    },
  ],
  View: [
    { label: "Zoom in", chords: ["+", "="], run: on(({ canvas }) => canvas?.zoom("in")) },
    { label: "Zoom out", chords: ["-"], run: on(({ canvas }) => canvas?.zoom("out")) },
    { label: "Actual size", chords: ["0"], run: on(({ canvas }) => canvas?.zoom("reset")) },
    { label: "Fit to view", chords: ["1"], run: on(({ canvas }) => canvas?.fit()) },
    {
      label: "Keyboard shortcuts",
      chords: ["?"],
      scope: "editor",
      run: set({ dialog: "shortcuts" }),
    },
  ],
  Workflow: [
    { label: "Test run", chords: ["T"], run: set({ drawer: "test" }) },
    { label: "Show problems", chords: ["P"], run: set({ drawer: "problems" }) },
    { label: "Publish", chords: ["Shift P"], run: set({ dialog: "publish" }) },
    { label: "Versions", chords: ["V"], run: set({ dialog: "versions" }) },
    { label: "Edit as JSON or YAML", chords: ["J"], run: set({ dialog: "json" }) },
    {
      label: "Save now",
      chords: ["Mod S"],
      scope: "anywhere",
      run: ({ autosave }) => autosave.flush(),
    },
  ],
};

function escape({ store }: EditorSession): void {
  const { canvas, selectNode } = store.getState();
  if (isFocusIn("idle")) selectNode(null);
  canvas?.focus();
}

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The steps are those of React Flow, which moves a node that has the focus itself. */
export const ARROW_SHORTCUTS = Object.entries(DIRECTIONS).flatMap(
  ([key, { x, y }]): Omit<Shortcut, "label">[] => [
    { chords: [`Alt ${key}`], run: ({ store }) => goTowards(store, { x, y }) },
    { chords: [key], run: ({ store }) => nudge(store, { x: 5 * x, y: 5 * y }) },
    { chords: [`Shift ${key}`], run: ({ store }) => nudge(store, { x: 20 * x, y: 20 * y }) },
  ],
);
