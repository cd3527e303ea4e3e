import type { Problem } from "@/lib/core/errors";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import { connectionFault, teamFault } from "../document/connections";
import { addEdge, addWorker, removeEdges, removeNodes } from "../document/edits";
import {
  dropNode,
  insertNode,
  insertWorker,
  newNode,
  sizeOf,
  type Placement,
  type Selection,
} from "../document/insert-node";
import { removeNotes } from "../document/notes";
import { canBeManaged, managersOf, type TeamLink } from "../document/teams";
import { isInTests, NO_SELECTION, type EditorStore } from "./store";

/** The keys of the document that the workflow's own form shows. */
const OUTLINE_FIELDS = /^(name|slug|description|access|triggers)\b/;

/** Adds a node and selects it: in its place, or without one wired in by the selection, or in its team. */
export function addNode(store: EditorStore, type: string, place: Placement = {}): void {
  const { at, edge } = place;
  const { document, nodes, selection, editGraph, selectNode } = store.getState();
  const node = newNode(document, type);
  const manager = nodes.get(managersOf(document).get(selection.nodes[0] ?? "") ?? "");
  if (edge) editGraph(insertNode(node, { nodes: [], edges: [edge] }));
  else if (at) editGraph(dropNode(node, at, place));
  else if (manager && canBeManaged(type)) editGraph(insertWorker(node, manager));
  else editGraph(insertNode(node, selection));
  selectNode(node.id);
  if (edge || !at) store.setState({ reveal: { nodeId: node.id } });
}

/** Adds the edge, or gives the reason why not. */
export function connect(store: EditorStore, edge: DocumentEdge): string | null {
  const { document, editGraph } = store.getState();
  const fault = connectionFault(document, edge);
  if (fault === null) editGraph(addEdge(edge));
  return fault;
}

/** Adds the node to the team, or gives the reason why not. */
export function enlist(store: EditorStore, link: TeamLink): string | null {
  const { document, editGraph } = store.getState();
  const fault = teamFault(document, link);
  if (fault === null) editGraph(addWorker(link));
  return fault;
}

export function removeSelection(
  store: EditorStore,
  selection: Selection = store.getState().selection,
): void {
  const { nodes, edges, notes = [] } = selection;
  if (sizeOf(selection) + edges.length === 0) return;
  // Nodes go first: a box selects their edges too, and the gap can only be closed along those.
  store
    .getState()
    .editGraph((document) => removeNotes(notes)(removeEdges(edges)(removeNodes(nodes)(document))));
  store.setState({ selection: NO_SELECTION });
}

/** Opens the Tests tab at a test, with the cursor in the field at `path` if one is given. */
export function showTest(store: EditorStore, index: number, path?: string): void {
  store.setState({ dialog: null, drawer: "tests", shownTest: { index, path } });
}

/** Goes to the field that has the problem, or to the JSON when no form shows it. */
export function goToProblem(store: EditorStore, problem: Problem): void {
  const { node_id, path, code } = problem;
  const { nodes, isDrawable, selectNode } = store.getState();
  const test = isInTests(problem) ? /^tests\.(\d+)/.exec(path) : null;
  if (!isDrawable || code === "start_missing" || code === "end_missing") {
    store.setState({ dialog: null });
  } else if (test) {
    showTest(store, Number(test[1]), path);
  } else if (node_id === null && !OUTLINE_FIELDS.test(path)) {
    store.setState({ dialog: "json" });
  } else if (node_id === null || nodes.has(node_id)) {
    selectNode(node_id);
    store.setState({ dialog: null, focusPath: path, reveal: { nodeId: node_id } });
  }
}

/** The canvas takes the focus first, as what has it may be about to go. */
export function removeAndFocus(store: EditorStore, selection?: Selection): void {
  store.getState().canvas?.focus();
  removeSelection(store, selection);
}
