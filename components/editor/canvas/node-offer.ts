import type { WorkflowDocument } from "@/lib/core/workflow/document";
import type { NodeType } from "@/lib/nodes/definitions";
import type { Placement } from "../document/insert-node";
import { kindOf, roleOf } from "../document/node-kinds";
import { canBeManaged } from "../document/teams";

export const GROUPS = ["Agents", "Flow", "Data and tools"] as const;

/** In the order of the palette. */
export const GROUP_OF: Record<NodeType, (typeof GROUPS)[number]> = {
  orchestrator: "Agents",
  agent: "Agents",
  supervisor: "Agents",
  start: "Flow",
  condition: "Flow",
  for_each: "Flow",
  sub_workflow: "Flow",
  human_task: "Flow",
  end: "Flow",
  set: "Data and tools",
  code: "Data and tools",
  http: "Data and tools",
  mcp_tool: "Data and tools",
  extract: "Data and tools",
};

/** The types of node that can go in this place. */
export function offeredTypes({ nodes }: WorkflowDocument, place: Placement = {}): NodeType[] {
  const hasStart = nodes.some((node) => roleOf(node) === "start");
  return (Object.keys(GROUP_OF) as NodeType[]).filter((type) => {
    const { role } = kindOf(type);
    if (place.manager) return canBeManaged(type);
    if (role === "start") return !hasStart && !place.from && !place.edge;
    return role !== "end" || (!place.to && !place.edge);
  });
}
