import { type ReactNode, useRef, useState } from "react";
import { useEditorState } from "../editor-context";
import { FieldScope } from "../fields/field-scope";
import { NodePanel } from "./node-panel";
import { useFocusRequest } from "./use-focus-request";
import { WorkflowPanel } from "./workflow-panel";

export function PropertiesPanel(): ReactNode {
  const panel = useRef<HTMLElement>(null);
  const count = useEditorState(({ selection }) => selection.nodes.length);
  const nodeId = useEditorState(({ selection }) => selection.nodes[0] ?? null);
  // A node keeps its panel, and with it the cursor, through a change of its id.
  const [renamed, setRenamed] = useState<{ id: string; key: string } | null>(null);
  const key = renamed?.id === nodeId ? renamed.key : `${renamed?.key} ${nodeId}`;
  useFocusRequest(panel);
  return (
    <section
      ref={panel}
      aria-label="Properties"
      className="flex w-95 shrink-0 flex-col border-l bg-surface"
    >
      {count === 0 && <WorkflowPanel />}
      {count === 1 && nodeId !== null && (
        <FieldScope value={nodeId}>
          <NodePanel key={key} nodeId={nodeId} onRenamed={(id) => setRenamed({ id, key })} />
        </FieldScope>
      )}
    </section>
  );
}
