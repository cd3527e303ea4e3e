import type { ReactNode } from "react";
import { roleOf } from "../document/node-facts";
import { nodeName } from "../document/node-name";
import { useEditor, useEditorState } from "../editor-context";
import type { PickerGroup } from "../fields/picker";
import { PickRow } from "../fields/row-buttons";
import { useCandidates } from "../project-queries";

interface PickTargetProps {
  label: string;
  /** Offers this draft's nodes as well as the project's workflows. */
  withNodes?: boolean;
  except?: readonly string[];
  /** Gets a node's id or a workflow's slug. */
  onPick: (key: string) => void;
}

/** The button that adds a row about a workflow or a node. */
export function PickTarget({ label, withNodes, except = [], onPick }: PickTargetProps): ReactNode {
  const { store, workflowId } = useEditor();
  const { data: candidates = [] } = useCandidates();

  function groups(): PickerGroup[] {
    const workflows = candidates
      .filter((it) => it.workflow_id !== workflowId)
      .map(({ slug, workflow_name }) => ({ value: slug, label: workflow_name, note: slug }));
    const nodes = (withNodes ? store.getState().document.nodes : [])
      .filter((node) => roleOf(node) !== "start")
      .map((node) => ({ value: node.id, label: nodeName(node), note: node.id }));
    return Object.entries({ Nodes: nodes, Workflows: workflows }).map(([name, options]) => ({
      label: name,
      options: options.filter(({ value }) => !except.includes(value)),
    }));
  }

  const search = withNodes ? "Search nodes and workflows" : "Search workflows";
  return (
    <PickRow label={search} groups={groups} onPick={onPick}>
      {label}
    </PickRow>
  );
}

/** What a row is about: its name, if it is known, and its key. */
export function TargetName({ id, withNodes }: { id: string; withNodes?: boolean }): ReactNode {
  const node = useEditorState(({ nodes }) => (withNodes ? nodes.get(id) : undefined));
  const workflow = useCandidates().data?.find(({ slug }) => slug === id);
  const name = node ? nodeName(node) : workflow?.workflow_name;
  return (
    <span className="min-w-0 flex-1 truncate leading-8">
      {name && name !== id && <span className="mr-2 font-medium">{name}</span>}
      <span className="font-mono text-xs text-ink-muted">{id}</span>
    </span>
  );
}
