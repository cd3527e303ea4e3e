import type { DocumentNode } from "@/lib/core/workflow/document";
import { boxAround, cheapest, middleOf, nodeBox, noteBox } from "./boxes";
import { moveNodes, type Edit, type Point } from "./edits";
import type { Selection } from "./insert-node";
import { positionOf, tidyUp } from "./layout";
import { notesOf, updateNotes } from "./notes";

function shifted({ x, y }: Point, by: Point): Point {
  return { x: x + by.x, y: y + by.y };
}

export function offset(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function moveBy({ nodes, notes = [] }: Selection, by: Point): Edit {
  const ids = new Set(nodes);
  return (document) => {
    const positions = document.nodes
      .filter(({ id }) => ids.has(id))
      .map((node) => [node.id, shifted(positionOf(node), by)] as const);
    const changes = notesOf(document).flatMap(({ position }, index) =>
      notes.includes(index) ? [[index, { position: shifted(position, by) }] as const] : [],
    );
    return updateNotes(new Map(changes))(moveNodes(new Map(positions))(document));
  };
}

/** Each note keeps its place beside the node that was nearest to it. */
export const tidyAll: Edit = (document) => {
  const tidy = tidyUp(document);
  const changes = notesOf(document).flatMap((note, index) => {
    const middle = middleOf(noteBox(note));
    const nearest = cheapest(document.nodes, (node) => {
      const { x, y } = offset(middle, middleOf(nodeBox(node)));
      return Math.hypot(x, y);
    });
    const moved = tidy.nodes.find(({ id }) => id === nearest?.id);
    if (!nearest || !moved) return [];
    const by = offset(positionOf(nearest), positionOf(moved));
    return [[index, { position: shifted(note.position, by) }] as const];
  });
  return updateNotes(new Map(changes))(tidy);
};

/** Lays these nodes out among themselves, from the corner where they are. */
export function tidySome(ids: readonly string[]): Edit {
  const chosen = new Set(ids);
  const cornerOf = (nodes: DocumentNode[]): Point => boxAround(nodes.map((it) => nodeBox(it)));
  return (document) => {
    const before = document.nodes.filter(({ id }) => chosen.has(id));
    const after = tidyUp({ ...document, nodes: before }).nodes;
    const by = offset(cornerOf(after), cornerOf(before));
    return moveNodes(new Map(after.map((it) => [it.id, shifted(positionOf(it), by)])))(document);
  };
}
