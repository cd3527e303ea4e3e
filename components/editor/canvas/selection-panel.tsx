import { CopyPlus, Network, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { NodeIcon } from "@/components/ui/node-icon";
import { nodeName } from "../document/node-name";
import { counted } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { duplicateSelection, selectionAsText } from "../state/clipboard";
import { removeAndFocus } from "../state/commands";
import { goToNode, tidy } from "../state/selection-commands";
import { NoteForm } from "./note-form";

const MOST_LISTED = 50;

/** Takes the place of the properties while a note, or more than one thing, is selected. */
export function SelectionPanel(): ReactNode {
  const session = useEditor();
  const { store } = session;
  const { nodes, notes = [] } = useEditorState((state) => state.selection);
  const onlyNote = nodes.length === 0 && notes.length === 1 ? notes[0] : undefined;
  const counts = [
    nodes.length > 0 && counted(nodes.length, "node"),
    notes.length > 0 && counted(notes.length, "note"),
  ];

  return (
    <section aria-label="Properties" className="flex w-95 shrink-0 flex-col border-l bg-surface">
      <div data-canvas-keys className="border-b p-4">
        <h2 className="mb-3 font-semibold">
          {onlyNote === undefined
            ? `${counts.filter(Boolean).join(" and ")} selected`
            : "Sticky note"}
        </h2>
        <div className="flex items-center gap-1.5">
          <Button size="sm" onClick={() => void duplicateSelection(session)}>
            <CopyPlus />
            Duplicate
          </Button>
          {nodes.length > 1 && (
            <Button size="sm" onClick={() => tidy(store)}>
              <Network className="-rotate-90" />
              Tidy these
            </Button>
          )}
          <Button size="sm" onClick={() => removeAndFocus(store)}>
            <Trash2 />
            Delete
          </Button>
          <CopyButton
            label="Copy the selection"
            text={() => selectionAsText(store)}
            className="ml-auto"
          />
        </div>
      </div>
      {onlyNote === undefined ? (
        <NodeList ids={nodes} />
      ) : (
        <NoteForm key={onlyNote} index={onlyNote} />
      )}
    </section>
  );
}

function NodeList({ ids }: { ids: readonly string[] }): ReactNode {
  const { store } = useEditor();
  const nodes = useEditorState((state) => state.nodes);
  const listed = ids.slice(0, MOST_LISTED).flatMap((id) => nodes.get(id) ?? []);
  return (
    <ul className="overflow-y-auto p-2">
      {listed.map((node) => (
        <li key={node.id}>
          <button
            type="button"
            className="flex h-8 w-full items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-subtle"
            onClick={() => goToNode(store, node.id)}
          >
            <NodeIcon type={node.type} size="sm" />
            <span className="truncate">{nodeName(node)}</span>
          </button>
        </li>
      ))}
      {ids.length > MOST_LISTED && (
        <li className="px-2 py-1.5 text-ink-faint">and {ids.length - MOST_LISTED} more</li>
      )}
    </ul>
  );
}
