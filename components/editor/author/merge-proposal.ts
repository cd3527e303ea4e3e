import type { JsonObject } from "@/lib/core/json";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { boxesOf, clearOf, nodeBox } from "../document/boxes";
import { asDraft, drawable, edgesOf } from "../document/drawable";
import { moveNodes } from "../document/edits";
import { ownPosition, positionOf, tidyUp } from "../document/layout";
import { COLUMN_GAP, NODE_WIDTH } from "../document/measures";
import { mergeDrafts } from "../document/merge";

/** A layout of no more nodes than a new workflow has is nobody's work. */
const FEW_NODES = 2;

/** The draft as it is now, with the model's changes. Where both changed one value, the builder's stays. */
export function mergeProposal(
  current: JsonObject,
  { base, draft }: { base: JsonObject; draft: JsonObject },
): JsonObject {
  const merged = mergeDrafts(base, current, draft);
  const [before, after] = [drawable(current), drawable(merged)];
  if (!before || !after) return merged;
  const known = new Set(before.nodes.map(({ id }) => id));
  const placed = after.nodes.filter(ownPosition).length;
  // With no positions at all, the canvas lays it out.
  if (placed === 0 || after.nodes.every(({ id }) => known.has(id))) return merged;
  return asDraft(before.nodes.length <= FEW_NODES ? tidyUp(after) : besideSources(after));
}

/** Puts each node that has no place after the one that leads to it, and moves no other. */
function besideSources(unfinished: WorkflowDocument): WorkflowDocument {
  const placed = unfinished.nodes.filter(ownPosition);
  const byId = new Map(unfinished.nodes.map((node) => [node.id, node]));
  const taken = boxesOf({ ...unfinished, nodes: placed });
  const places = new Map(placed.map((node) => [node.id, positionOf(node)]));
  // The map grows while it is walked.
  for (const [id, { x, y }] of places) {
    for (const { source, target } of edgesOf(unfinished)) {
      const node = source === id && !places.has(target) && byId.get(target);
      if (!node) continue;
      const wanted = { ...nodeBox(node), x: x + NODE_WIDTH + COLUMN_GAP, y };
      const place = clearOf(wanted, taken);
      places.set(target, place);
      taken.push({ ...wanted, ...place });
    }
  }
  return moveNodes(places)(unfinished);
}
