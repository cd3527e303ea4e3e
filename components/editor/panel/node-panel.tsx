import { Pin, Trash2, X } from "lucide-react";
import { createElement, type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { kindOf } from "@/components/node-kinds";
import { Callout } from "@/components/ui/callout";
import { IconButton } from "@/components/ui/icon-button";
import { NodeIcon } from "@/components/ui/node-icon";
import { optionsOf } from "../forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Problem } from "@/lib/core/errors";
import { own, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { setConfigKey, updateConfig } from "../document/edits";
import { canFail } from "../document/node-facts";
import { hasTeam, managersOf } from "../document/teams";
import { isWithin, problemInWords } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { useUnfinished } from "../fields/field-scope";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { readJsonObject, showJson } from "../fields/readers";
import { Section } from "../fields/section";
import type { NodeFormProps } from "../forms/node-form";
import { formFor } from "../forms/node-forms";
import { NodeData } from "../pins/node-data";
import { usePinned } from "../pins/use-pinned";
import { removeSelection } from "../state/commands";
import { FailureSection } from "./failure-section";
import { NodeDescription, NodeIdentity } from "./node-identity";
import { NodeTargets } from "./node-targets";
import { RepeatSection } from "./repeat-section";
import { TeamMemorySection, TeamSection } from "./team-section";

const VIEWS = optionsOf({ form: "Form", json: "JSON", data: "Data" });

interface NodePanelProps {
  nodeId: string;
  onRenamed: (id: string) => void;
}

export function NodePanel({ nodeId, onRenamed }: NodePanelProps): ReactNode {
  const { store, configDefaults } = useEditor();
  const node = useEditorState((state) => state.nodes.get(nodeId));
  const manager = useEditorState(({ document, nodes }) =>
    nodes.get(managersOf(document).get(nodeId) ?? ""),
  );
  const [unfinishedJson] = useUnfinished("config");
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>(
    unfinishedJson ? "json" : "form",
  );
  const isPinned = usePinned(nodeId);
  const focusPath = useEditorState((state) => state.focusPath);
  const wantedView = focusPath === "config" && unfinishedJson ? "json" : "form";
  if (focusPath !== null && view !== wantedView) setView(wantedView);
  if (!node) return null;
  const form = formFor(node.type);
  const showsForm = form !== undefined && view === "form";
  const formProps: NodeFormProps = {
    nodeId,
    path: "config",
    config: configOf(node),
    defaults: own(configDefaults, node.type) ?? {},
    set: (key, value) =>
      store.getState().edit(setConfigKey(nodeId, key, value), `${nodeId} ${key}`),
  };

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-4">
        <NodeIcon type={node.type} size="sm" className="mr-1" />
        <h2 className="flex-1 truncate font-semibold">{kindOf(node.type).label || "Node"}</h2>
        {form && (
          <SegmentedControl
            label="Show the node as"
            className="mr-1"
            options={VIEWS}
            value={view}
            onValueChange={setView}
          />
        )}
        <IconButton size="sm" label="Delete the node" onClick={() => removeSelection(store)}>
          <Trash2 />
        </IconButton>
        <IconButton
          size="sm"
          label="Back to the workflow"
          onClick={() => store.getState().selectNode(null)}
        >
          <X />
        </IconButton>
      </div>
      <div className="relative min-h-0 flex-1 scroll-py-4 overflow-y-auto">
        <OtherProblems nodeId={nodeId} fields={fieldsBesideConfig(node, manager !== undefined)} />
        {isPinned && view !== "data" && (
          <button
            type="button"
            className="flex w-full items-center gap-1.5 border-b bg-accent-soft px-4 py-1.5 text-xs text-accent-ink -outline-offset-2 hover:underline"
            onClick={() => setView("data")}
          >
            <Pin aria-hidden className="size-3" />
            Its output is pinned, so test runs do not run it.
          </button>
        )}
        {view === "data" && <NodeData node={node} />}
        {showsForm && (
          <>
            <NodeIdentity node={node} form={formProps} onRenamed={onRenamed} />
            {manager && <TeamSection node={node} manager={manager} form={formProps} />}
            {createElement(form, formProps)}
            {!manager && hasTeam(node) && <TeamMemorySection node={node} />}
            {!manager && <NodeTargets node={node} />}
            {!kindOf(node.type).pure && <RepeatSection node={node} />}
            {canFail(node) && <FailureSection node={node} isManaged={manager !== undefined} />}
            {!manager && <NodeDescription {...formProps} />}
          </>
        )}
        {!showsForm && view !== "data" && <ConfigJson node={node} />}
      </div>
    </>
  );
}

function ConfigJson({ node }: { node: DocumentNode }): ReactNode {
  const edit = useEditorState((state) => state.edit);
  return (
    <Section>
      <PathField path="config" label="Config as JSON">
        <ParsedInput<JsonObject>
          multiline
          path="config"
          className="max-h-none min-h-64"
          value={configOf(node)}
          onChange={(config) =>
            edit(
              updateConfig(node.id, () => config),
              `${node.id} config`,
            )
          }
          show={showJson}
          read={readJsonObject}
        />
      </PathField>
    </Section>
  );
}

/** The keys of the node itself for which the panel has a field. */
function fieldsBesideConfig(node: DocumentNode, isManaged: boolean): string[] {
  return [
    "id",
    ...(canFail(node) && !kindOf(node.type).pure ? ["retry", "repeat"] : []),
    ...(isManaged || hasTeam(node) ? ["read_keys", "write_keys"] : []),
    ...(isManaged ? ["save_as"] : []),
  ];
}

function belongsToNoField({ code, path }: Problem, fields: string[]): boolean {
  const hasField = path.startsWith("config.") || fields.some((field) => isWithin(path, field));
  return code === "unknown_key" || !hasField;
}

function OtherProblems({ nodeId, fields }: { nodeId: string; fields: string[] }): ReactNode {
  const { store } = useEditor();
  const problems = useEditorState(
    useShallow(({ workflow }) =>
      workflow.problems.filter((it) => it.node_id === nodeId && belongsToNoField(it, fields)),
    ),
  );
  if (problems.length === 0) return null;
  return (
    <div data-other-problems tabIndex={-1} className="mx-4 mt-4 rounded-lg">
      <Callout tone="danger">
        {problems.map((problem, index) => (
          <p key={index}>{problemInWords(problem)}</p>
        ))}
        {problems.some(({ path }) => path !== "") && (
          <button type="button" className="link" onClick={() => store.setState({ dialog: "json" })}>
            Edit the workflow’s JSON
          </button>
        )}
      </Callout>
    </div>
  );
}
