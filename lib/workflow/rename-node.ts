import { own } from "@/lib/contract/json";
import type { NodeDefinitions } from "@/lib/contract/node-definition";
import { referenceFields } from "./config-fields";
import type { WorkflowDocument } from "./document";
import { referencesIn, ReferenceSyntaxError } from "./reference";

/** A copy of the document in which the node, its edges and the references to it have the new id. */
export function renameNode(
  document: WorkflowDocument,
  from: string,
  to: string,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const copy = structuredClone(document);
  for (const node of copy.nodes) {
    if (node.id === from) node.id = to;
    const definition = own(definitions, node.type);
    if (!definition || !node.config) continue;
    for (const field of referenceFields(node.config, definition)) {
      field.replace(renameRoot(field.text, field.bare, from, to));
    }
  }
  for (const edge of copy.edges ?? []) {
    if (edge.source === from) edge.source = to;
    if (edge.target === from) edge.target = to;
  }
  return copy;
}

function renameRoot(text: string, bare: boolean, from: string, to: string): string {
  try {
    let renamed = "";
    let copied = 0;
    for (const { root, offset } of referencesIn(text, bare)) {
      if (root !== from) continue;
      renamed += text.slice(copied, offset) + to;
      copied = offset + from.length;
    }
    return renamed + text.slice(copied);
  } catch (error) {
    if (error instanceof ReferenceSyntaxError) return text;
    throw error;
  }
}
