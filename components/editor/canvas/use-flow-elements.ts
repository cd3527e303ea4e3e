import type { OnEdgesChange, OnNodesChange, SelectionChange } from "@xyflow/react";
import { useCallback, useEffect, useState } from "react";
import { moveNodes, type Point } from "../document/edits";
import { updateNotes } from "../document/notes";
import { useEditor } from "../editor-context";
import type { EditorStore } from "../state/store";
import { toElements, type FlowElements, type FlowNode } from "./flow-elements";
import { noteIndexOf } from "./note-elements";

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
      // A note that is resized from its top or left moves too, with `dragging` unset.
      const landed = changes
        .getByType("position")
        .flatMap(({ id, position, dragging }) =>
          position && dragging === false ? [[id, position] as const] : [],
        );
      if (landed.length > 0) land(store, new Map(landed));
    },
    [store],
  );

  const onEdgesChange = useCallback<OnEdgesChange>(
    (changes) => select(store, "edges", changes.getByType("select")),
    [store],
  );

  return { ...elements, onNodesChange, onEdgesChange };
}

function land(store: EditorStore, positions: Map<string, Point>): void {
  const notes = [...positions].flatMap(([id, position]) => {
    const index = noteIndexOf(id);
    return index === null ? [] : [[index, { position }] as const];
  });
  store
    .getState()
    .editGraph(
      (document) => updateNotes(new Map(notes))(moveNodes(positions)(document)),
      `move ${[...positions.keys()].join()}`,
    );
}

function select(store: EditorStore, kind: "nodes" | "edges", changes: SelectionChange[]): void {
  if (changes.length === 0) return;
  const { selection } = store.getState();
  const ids = new Set(selection[kind]);
  const notes = new Set(selection.notes);
  for (const { id, selected } of changes) {
    const index = noteIndexOf(id);
    const change = selected ? "add" : "delete";
    if (index === null) ids[change](id);
    else notes[change](index);
  }
  store.setState({ selection: { ...selection, [kind]: [...ids], notes: [...notes] } });
}
