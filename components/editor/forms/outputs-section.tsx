import { type ReactNode, useState } from "react";
import { Callout } from "@/components/ui/callout";
import { agentKind } from "@/lib/ai/agent/kind";
import { outputContract } from "@/lib/ai/agent/output-contract";
import { objectOf, type JsonObject } from "@/lib/core/json";
import { fieldNames } from "@/lib/core/shape";
import { nodeName } from "../document/node-name";
import { renameOutput, strandedReads } from "../document/output-readers";
import { into } from "../document/upstream-references";
import { freeName, unlessEmpty, withKey } from "../document/values";
import { useEditor, useEditorState } from "../editor-context";
import { FieldRows } from "../fields/path-field";
import { AddRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";
import { OutputReference, OutputRow } from "./output-row";

const MOST_STRANDED_SHOWN = 5;

export function OutputsSection({ nodeId, config, set }: NodeFormProps): ReactNode {
  const { store, autosave } = useEditor();
  const fields = objectOf(config.output_fields);
  const names = Object.keys(fields);

  function change(name: string, field: JsonObject | undefined): void {
    const next = withKey(fields, name, field);
    set("output_fields", unlessEmpty(next));
  }

  function rename(from: string, to: string): void {
    store.getState().edit(renameOutput(nodeId, from, to), `${nodeId} output name`);
    autosave.hurry();
  }

  return (
    <FoldedSection
      title="Outputs"
      summary={names.join(", ") || into(nodeId, "response")}
      startsOpen={names.length > 0}
    >
      <FieldRows path="config.output_fields">
        <p className="text-xs text-ink-faint">{contractInWords(fields)}</p>
        {names.length === 0 && (
          <div className="rounded-lg border bg-subtle px-2 py-0.5">
            <OutputReference reference={into(nodeId, "response")} />
          </div>
        )}
        {names.map((name, index) => (
          <OutputRow
            key={index}
            index={index}
            name={name}
            taken={names}
            reference={into(nodeId, name)}
            field={objectOf(fields[name])}
            onChange={(field) => change(name, field)}
            onRename={(to) => rename(name, to)}
          />
        ))}
        <AddRow
          label="Add output"
          onAdd={() => change(freeName("output", names), { type: "string" })}
        />
      </FieldRows>
      <StrandedReads nodeId={nodeId} config={config} />
    </FoldedSection>
  );
}

function contractInWords(fields: JsonObject): string {
  const entries = Object.entries(fields).map(([name, field]) => [name, objectOf(field)] as const);
  if (entries.length === 0) {
    return "The reply is taken as prose. Declare outputs to get fields that a Condition can test.";
  }
  const how =
    "prose" in outputContract(Object.fromEntries(entries))
      ? "One plain text field: the reply is taken as prose."
      : "The model is asked for structured output, which is checked against these.";
  return `${how} References follow a rename.`;
}

interface Found {
  key: string;
  edges: unknown;
  stranded: ReturnType<typeof strandedReads>;
}

/** Such a reference is no problem at save, but fails the run that reaches it. */
function StrandedReads({ nodeId, config }: Pick<NodeFormProps, "nodeId" | "config">): ReactNode {
  const { store } = useEditor();
  const outputs = fieldNames(agentKind.output(config)) ?? [];
  // Finding them reads every node. Typing here changes no other node; an undo or a new edge may.
  const undone = useEditorState(({ history }) => history.future.length);
  const edges = useEditorState(({ document }) => document.edges);
  const key = JSON.stringify([nodeId, outputs, undone]);
  const find = (): Found => ({
    key,
    edges,
    stranded: strandedReads(store.getState().document, nodeId, outputs),
  });
  const [found, setFound] = useState(find);
  if (found.key !== key || found.edges !== edges) setFound(find());
  const { stranded } = found;
  const selectNode = useEditorState((state) => state.selectNode);
  if (stranded.length === 0) return null;
  return (
    <Callout tone="warning">
      {stranded.slice(0, MOST_STRANDED_SHOWN).map(({ node, reference }, index) => (
        <p key={index} className="wrap-anywhere">
          <button type="button" className="link" onClick={() => selectNode(node.id)}>
            {nodeName(node)}
          </button>{" "}
          reads <code className="font-mono text-xs">{reference}</code>, which this node does not
          give.
        </p>
      ))}
      {stranded.length > MOST_STRANDED_SHOWN && (
        <p>There are {stranded.length - MOST_STRANDED_SHOWN} more.</p>
      )}
    </Callout>
  );
}
