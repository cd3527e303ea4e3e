import { kindOf, NODE_KINDS } from "@/components/node-kinds";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { Placement } from "../document/insert-node";
import { roleOf } from "../document/node-facts";
import { canBeManaged } from "../document/teams";

/** The types of node that can go in this place. */
export function offeredTypes({ nodes }: WorkflowDocument, place: Placement = {}): string[] {
  const hasStart = nodes.some((node) => roleOf(node) === "start");
  return Object.keys(NODE_KINDS).filter((type) => {
    const { role } = kindOf(type);
    if (place.manager) return canBeManaged(type);
    if (role === "start") return !hasStart && !place.from && !place.edge;
    return role !== "end" || (!place.to && !place.edge);
  });
}
