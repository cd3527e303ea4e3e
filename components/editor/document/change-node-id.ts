// Needs the node definitions and the validators behind them, so it is loaded on first use.
import { nodeIdFault, type WorkflowDocument } from "@/lib/core/workflow/document";
import { renameNode } from "@/lib/core/workflow/rename-node";
import { definitions } from "@/lib/nodes/definitions";
import type { Edit } from "./edits";

export function newIdFault(document: WorkflowDocument, id: string): string | null {
  const isTaken = document.nodes.some((node) => node.id === id);
  return isTaken ? `Another node has the id "${id}".` : nodeIdFault(id);
}

export function changeNodeId(from: string, to: string): Edit {
  return (document) => renameNode(document, from, to, definitions);
}
