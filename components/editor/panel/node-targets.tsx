import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { toast } from "@/components/ui/toast";
import type { DocumentEdge, DocumentNode } from "@/lib/core/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey, makeEdge, removeEdges } from "../document/edits";
import { outletOf, outletsOf, roleOf } from "../document/node-facts";
import { nodeName } from "../document/node-name";
import { useEditor, useEditorState } from "../editor-context";
import type { PickerGroup } from "../fields/picker";
import { PickRow, RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import { connect } from "../state/commands";

/** The node's outgoing edges: the way to connect nodes without a pointer. */
export function NodeTargets({ node }: { node: DocumentNode }): ReactNode {
  if (roleOf(node) === "end") return null;
  return (
    <FoldedSection title="Leads to">
      {outletsOf(node).map((branch, index) => (
        <div key={index} className="flex flex-col gap-1.5">
          {branch !== null && <p className="truncate font-mono text-xs text-ink-muted">{branch}</p>}
          <BranchTargets node={node} branch={branch} />
        </div>
      ))}
    </FoldedSection>
  );
}

export function BranchTargets({
  node,
  branch,
}: {
  node: DocumentNode;
  branch: string | null;
}): ReactNode {
  const edges = useEditorState(
    useShallow(({ document }) =>
      edgesOf(document).filter(
        (edge) => edge.source === node.id && outletOf(node, edge) === branch,
      ),
    ),
  );
  return (
    <>
      {edges.map((edge, index) => (
        <Target key={index} edge={edge} />
      ))}
      <ConnectButton source={node.id} branch={branch} />
    </>
  );
}

function Target({ edge }: { edge: DocumentEdge }): ReactNode {
  const editGraph = useEditorState((state) => state.editGraph);
  const name = useEditorState(({ nodes }) =>
    nodeName(nodes.get(edge.target) ?? { id: edge.target, type: "" }),
  );
  return (
    <div data-row className="flex items-center gap-2 rounded-lg border bg-subtle pr-1 pl-2.5">
      <ArrowRight aria-hidden className="size-3.5 text-ink-faint" />
      <span className="flex-1 truncate">{name}</span>
      <RemoveRow
        label={`Disconnect ${name}`}
        onRemove={() => editGraph(removeEdges([edgeKey(edge)]))}
      />
    </div>
  );
}

function ConnectButton({ source, branch }: { source: string; branch: string | null }): ReactNode {
  const { store } = useEditor();

  function groups(): PickerGroup[] {
    const options = store
      .getState()
      .document.nodes.filter((node) => node.id !== source && roleOf(node) !== "start")
      .map((node) => ({ value: node.id, label: nodeName(node), note: node.id }));
    return [{ options }];
  }

  function pick(target: string): void {
    const fault = connect(store, makeEdge(source, target, branch));
    if (fault) toast.error(fault);
  }

  return (
    <PickRow label="Search nodes" groups={groups} onPick={pick}>
      Connect{branch !== null && <span className="sr-only"> {branch}</span>} to…
    </PickRow>
  );
}
