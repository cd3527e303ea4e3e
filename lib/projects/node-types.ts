import type { NodeDefinitions } from "@/lib/core/node-definition";
import { processWide } from "@/lib/core/process-wide";

/** The definitions that documents are checked against. Nodes are a higher layer, so start-up hands them in. */
export const { get: nodeTypes, set: setNodeTypes } =
  processWide<NodeDefinitions>("registry of node types");
