import type { OnEdgesChange, OnNodesChange, SelectionChange } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { moveNodes } from "../document/edits";
import { useEditor } from "../editor-context";
import type { EditorStore } from "../state/store";
import { toElements, type FlowElements, type FlowNode } from "./flow-elements";

interface FlowBinding extends FlowElements {
  onNodesChange: OnNodesChange<FlowNode>;
  onEdgesChange: OnEdgesChange;
}

/** Follows the store. A drag stays in here until it ends, and only then becomes an edit. */
export function useFlowElements(): FlowBinding {
  const { store } = useEditor();
  const [elements, setElements] = useState(() => toElements(store.getState()));

  useEffect(() => {
    const follow = (): void => setElements((previous) => toElements(store.getState(), previous));
    follow();
    return store.subscribe((state, before) => {
      if (state.document !== before.document || state.selection !== before.selection) follow();
    });
  }, [store]);

  const onNodesChange = useCallback<OnNodesChange<FlowNode>>(
    (changes) => {
      setElements((previous) => ({ ...previous, nodes: changes.applyTo(previous.nodes) }));
      select(store, "nodes", changes.getByType("select"));
      const landed = changes
        .getByType("position")
        .flatMap(({ id, position, dragging }) =>
          position && !dragging ? [[id, position] as const] : [],
        );
      if (landed.length === 0) return;
      const positions = new Map(landed);
      store.getState().editGraph(moveNodes(positions), `move ${[...positions.keys()].join()}`);
    },
    [store],
  );

  const onEdgesChange = useCallback<OnEdgesChange>(
    (changes) => select(store, "edges", changes.getByType("select")),
    [store],
  );

  return { ...elements, onNodesChange, onEdgesChange };
}

function select(store: EditorStore, kind: "nodes" | "edges", changes: SelectionChange[]): void {
  if (changes.length === 0) return;
  const { selection } = store.getState();
  const ids = new Set(selection[kind]);
  for (const { id, selected } of changes) {
    if (selected) ids.add(id);
    else ids.delete(id);
  }
  store.setState({ selection: { ...selection, [kind]: [...ids] } });
}
