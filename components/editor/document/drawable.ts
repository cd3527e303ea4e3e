import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { DocumentEdge, WorkflowDocument } from "@/lib/core/workflow/document";

/**
 * Why the canvas cannot draw a draft, or null if it can. It asks for far less than validation does:
 * whatever else a drawable draft holds may be of any shape, and is read with that in mind.
 */
export function drawingFault({ nodes, edges }: JsonObject): string | null {
  if (!Array.isArray(nodes)) return '"nodes" must be a list.';
  const ids = new Set<string>();
  for (const [index, node] of nodes.entries()) {
    if (!isJsonObject(node) || typeof node.id !== "string" || typeof node.type !== "string") {
      return `Node ${index + 1} needs an id and a type, both as text.`;
    }
    // React Flow puts ids into CSS selectors as they are.
    if (!/^[^"\\\p{Cc}]+$/u.test(node.id)) return `Node ${index + 1} has an id that is not legal.`;
    if (ids.has(node.id)) return `Two nodes have the id "${node.id}".`;
    if (!isJsonObject(node.config ?? {})) return `The config of "${node.id}" must be an object.`;
    ids.add(node.id);
  }
  const edgeList = edges ?? [];
  if (!Array.isArray(edgeList)) return '"edges" must be a list.';
  const broken = edgeList.findIndex((edge) => !isEdge(edge));
  return broken < 0 ? null : `Edge ${broken + 1} needs a source and a target, and only text.`;
}

function isEdge(edge: Json): boolean {
  if (!isJsonObject(edge)) return false;
  return [edge.source, edge.target, edge.branch ?? ""].every((it) => typeof it === "string");
}

/** The draft itself, seen as a document, if it can be drawn. */
export function drawable(draft: JsonObject): WorkflowDocument | null {
  return drawingFault(draft) === null ? (draft as unknown as WorkflowDocument) : null;
}

export function asDraft(document: WorkflowDocument): JsonObject {
  return document as unknown as JsonObject;
}

const NO_EDGES: DocumentEdge[] = [];

export function edgesOf(document: WorkflowDocument): DocumentEdge[] {
  return document.edges ?? NO_EDGES;
}
