import type { JsonObject } from "@/lib/core/json";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { drawable } from "../document/drawable";
import { layOutUnplaced, ownPosition, type Layout } from "../document/layout";
import { teamLinks } from "../document/teams";
import { sameJson } from "../document/values";

const NOTHING: WorkflowDocument = { name: "", nodes: [] };

/** A draft, and what follows from it. */
export interface Drawing {
  /** The truth: exactly what is saved. */
  draft: JsonObject;
  isDrawable: boolean;
  /** The same object as `draft`, or an empty document when that cannot be drawn. */
  document: WorkflowDocument;
  nodes: ReadonlyMap<string, DocumentNode>;
  /** Where the nodes without a position are shown. It is no part of the draft. */
  layout: Layout;
}

export function draw(draft: JsonObject, previous?: Drawing): Drawing {
  const document = drawable(draft) ?? NOTHING;
  return {
    draft,
    isDrawable: document !== NOTHING,
    document,
    nodes: new Map(document.nodes.map((node) => [node.id, node])),
    layout: previous && stillFits(previous, document) ? previous.layout : layOutUnplaced(document),
  };
}

/** Laying out is the one costly step, and typing in the panel must not pay for it. */
function stillFits({ layout, document: before }: Drawing, document: WorkflowDocument): boolean {
  const unplaced = document.nodes.filter((node) => !ownPosition(node));
  return (
    before.edges === document.edges &&
    (unplaced.length === 0 || sameJson(teamLinks(before), teamLinks(document))) &&
    unplaced.length === layout.size &&
    unplaced.every(({ id }) => layout.has(id))
  );
}
