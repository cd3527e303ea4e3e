// Needs the node definitions, so it is loaded on first use.
import type { JsonObject } from "@/lib/core/json";
import { readGraph } from "@/lib/core/workflow/read-graph";
import { ifReadable, parseExpression } from "@/lib/core/workflow/reference";
import { WorkflowValues } from "@/lib/core/workflow/workflow-values";
import { definitions } from "@/lib/nodes/definitions";

/** The one JSON Schema type, null aside, of what a node's bare reference gives. */
export function referenceType(draft: JsonObject, nodeId: string, text: string): string | undefined {
  const graph = readGraph(draft, definitions);
  const [reader, expression] = [graph.byId.get(nodeId), ifReadable(() => parseExpression(text))];
  if (!reader || !expression) return undefined;
  const possible = new WorkflowValues(graph).expression(expression, reader);
  const types = new Set(possible.flatMap(({ types }) => (types.length > 0 ? types : "any")));
  types.delete("null");
  return types.size === 1 ? [...types][0] : undefined;
}
