import type { DocumentNode } from "@/lib/core/workflow/document";
import type { Point } from "./edits";
import { NODE_WIDTH, nodeHeight, ROW_GAP, TEAM_DROP, WORKER_GAP } from "./measures";
import { teamOf } from "./teams";

/** A node with its team in a row below it, each worker a block in turn. */
export interface Block {
  node: DocumentNode;
  team: Block[];
  width: number;
  height: number;
}

/** Every node is in exactly one block, even with two managers or in a circle of them. */
export function blocksOf(nodes: DocumentNode[]): Block[] {
  const free = new Map(nodes.map((node) => [node.id, node]));

  function take(id: string): Block[] {
    const node = free.get(id);
    if (!node) return [];
    free.delete(id);
    const team = teamOf(node).flatMap(take);
    const width = team.reduce((sum, block) => sum + block.width + WORKER_GAP, -WORKER_GAP);
    const below = Math.max(0, ...team.map(({ height }) => height + TEAM_DROP));
    return [{ node, team, width: Math.max(NODE_WIDTH, width), height: nodeHeight(node) + below }];
  }

  const managed = new Set(nodes.flatMap(teamOf));
  const tops = nodes.filter(({ id }) => !managed.has(id));
  return [...tops, ...nodes].flatMap(({ id }) => take(id));
}

/** The position of each node of a block whose top left corner is at this point. */
export function placeBlock({ node, team, width }: Block, { x, y }: Point): [string, Point][] {
  let left = x;
  const workers = team.flatMap((block) => {
    const placed = placeBlock(block, { x: left, y: y + nodeHeight(node) + TEAM_DROP });
    left += block.width + WORKER_GAP;
    return placed;
  });
  return [[node.id, { x: x + (width - NODE_WIDTH) / 2, y }], ...workers];
}

/** Whether the rows of some team come too close to another block. */
export function isCrowded(blocks: Block[], layout: ReadonlyMap<string, Point>): boolean {
  const boxes = blocks.map((block) => {
    const { x, y } = layout.get(block.node.id) ?? { x: 0, y: 0 };
    return { block, middle: x, top: y, bottom: y + block.height };
  });
  return boxes
    .filter(({ block }) => block.team.length > 0)
    .some((one) =>
      boxes.some(
        (other) =>
          other !== one &&
          Math.abs(one.middle - other.middle) <
            (one.block.width + other.block.width) / 2 + WORKER_GAP &&
          other.top < one.bottom + ROW_GAP &&
          other.bottom > one.top + nodeHeight(one.block.node) + TEAM_DROP - ROW_GAP,
      ),
    );
}
