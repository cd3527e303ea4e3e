import { configOf } from "@/lib/core/workflow/config-keys";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { edgesOf } from "./drawable";
import { setDocumentKey } from "./edits";
import type { Selection } from "./insert-node";
import { addNotes, notesOf } from "./notes";
import { agentsOf } from "./shared-agents";
import { withTeams } from "./teams";

/** The selection as a document of its own, with its teams, its shared agents and its inner edges. */
export function fragmentOf(document: WorkflowDocument, selection: Selection): WorkflowDocument {
  const ids = withTeams(document, selection.nodes);
  const nodes = document.nodes.filter(({ id }) => ids.has(id));
  const edges = edgesOf(document).filter((it) => ids.has(it.source) && ids.has(it.target));
  const used = new Set(nodes.map((node) => configOf(node).agent_id));
  const agents = Object.entries(agentsOf(document)).filter(([id]) => used.has(id));
  const notes = notesOf(document).filter((_, index) => selection.notes?.includes(index));
  const share = setDocumentKey(
    "agents",
    agents.length > 0 ? Object.fromEntries(agents) : undefined,
  );
  return addNotes(notes)(share({ format: 1, name: document.name, nodes, edges }));
}
