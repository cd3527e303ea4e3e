import { moveBy, offset, tidyAll, tidySome } from "../document/arrange";
import { boxAround, boxesOf, cheapest, clearOf, nodeBox } from "../document/boxes";
import type { Point } from "../document/edits";
import { fragmentOf } from "../document/fragment";
import { everythingIn, sizeOf } from "../document/insert-node";
import { positionOf } from "../document/layout";
import { roleOf } from "../document/node-facts";
import { addNotes, NOTE_SIZE, notesOf, updateNotes, type Note } from "../document/notes";
import { NO_SELECTION, type EditorStore } from "./store";

export function selectAll(store: EditorStore): void {
  store.setState(({ document }) => ({ selection: everythingIn(document) }));
}

export function nudge(store: EditorStore, by: Point): void {
  const { selection, editGraph } = store.getState();
  if (sizeOf(selection) > 0) editGraph(moveBy(selection, by), "nudge");
}

export function goToNode(store: EditorStore, id: string): void {
  const { nodes, layout, canvas, selectNode } = store.getState();
  const node = nodes.get(id);
  if (!node) return;
  selectNode(id);
  canvas?.show(nodeBox(node, layout));
  canvas?.focus();
}

/** Selects the nearest node in a direction, or Start when none is selected. */
export function goTowards(store: EditorStore, direction: Point): void {
  const { document, nodes, layout, selection } = store.getState();
  const from = nodes.get(selection.nodes.at(-1) ?? "");
  const next = cheapest(document.nodes, (node) => {
    if (!from) return roleOf(node) === "start" ? 0 : 1;
    const { x, y } = offset(positionOf(from, layout), positionOf(node, layout));
    const ahead = x * direction.x + y * direction.y;
    return ahead > 0 ? ahead + 2 * Math.abs(x * direction.y + y * direction.x) : Infinity;
  });
  if (next) goToNode(store, next.id);
}

/** Lays out the selected nodes if there are several, and else all. */
export function tidy(store: EditorStore): void {
  const { selection, nodes, editGraph } = store.getState();
  const count = selection.nodes.length;
  if (count > 1 && count < nodes.size) return editGraph(tidySome(selection.nodes));
  editGraph(tidyAll);
  store.setState({ reveal: { nodeId: null } });
}

/** Adds a note where it covers nothing, and opens it for typing. */
export function addNote(store: EditorStore, at?: Point): void {
  const { document, layout, canvas, edit } = store.getState();
  if (!canvas) return;
  const position = clearOf({ ...(at ?? canvas.spot()), ...NOTE_SIZE }, boxesOf(document, layout));
  const index = notesOf(document).length;
  edit(addNotes([{ text: "", color: "yellow", position, ...NOTE_SIZE }]));
  store.setState({ selection: { ...NO_SELECTION, notes: [index] }, openNote: index });
  canvas.show({ ...position, ...NOTE_SIZE });
}

export function changeNote(store: EditorStore, index: number, change: Partial<Note>): void {
  const group = `note ${index} ${Object.keys(change).join()}`;
  store.getState().edit(updateNotes(new Map([[index, change]])), group);
}

export function showSelection(store: EditorStore): void {
  const { document, layout, selection, canvas } = store.getState();
  canvas?.show(boxAround(boxesOf(fragmentOf(document, selection), layout)));
}
