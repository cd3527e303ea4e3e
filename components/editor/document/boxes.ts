import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import type { Point } from "./edits";
import { positionOf, type Layout } from "./layout";
import { NODE_WIDTH, nodeHeight, ROW_GAP } from "./measures";
import { notesOf, type Note } from "./notes";

export interface Box extends Point {
  width: number;
  height: number;
}

export function nodeBox(node: DocumentNode, layout?: Layout): Box {
  const { x, y } = positionOf(node, layout);
  return { x, y, width: NODE_WIDTH, height: nodeHeight(node) };
}

export function noteBox({ position, width, height }: Note): Box {
  return { ...position, width, height };
}

/** Of its nodes and its notes. */
export function boxesOf(document: WorkflowDocument, layout?: Layout): Box[] {
  return [...document.nodes.map((it) => nodeBox(it, layout)), ...notesOf(document).map(noteBox)];
}

export function boxAround(boxes: Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: NODE_WIDTH, height: NODE_WIDTH };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The first place at or below the box where it covers none of the others. */
export function clearOf(box: Box, others: Box[]): Point {
  const column = others
    .filter(({ x, width }) => x < box.x + box.width && x + width > box.x)
    .sort((one, other) => one.y - other.y);
  let { y } = box;
  for (const other of column) {
    const bottom = other.y + other.height;
    if (y < bottom && y + box.height > other.y) y = bottom + ROW_GAP;
  }
  return { x: box.x, y };
}

/** The item of the lowest cost, unless that is infinite. */
export function cheapest<Item>(items: Item[], costOf: (item: Item) => number): Item | undefined {
  const costs = items.map(costOf);
  const lowest = Math.min(...costs);
  return lowest === Infinity ? undefined : items[costs.indexOf(lowest)];
}
