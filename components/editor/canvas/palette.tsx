import { Search, StickyNote } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { kindOf } from "@/components/node-kinds";
import { NodeIcon } from "@/components/ui/node-icon";
import { Tooltip } from "@/components/ui/tooltip";
import { PALETTE_GROUPS } from "@/lib/core/node-definition";
import { useEditor, useEditorState } from "../editor-context";
import { addNode } from "../state/commands";
import { addNote } from "../state/selection-commands";
import { ChordKeys } from "./keys/chord-keys";
import { offeredTypes } from "./node-offer";

export const NODE_TYPE_MEDIA = "application/x-switchboard-node-type";
/** Dragged in place of a node type. */
export const NOTE_ITEM = "note";

const ITEM_STYLE =
  "flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 font-medium hover:bg-muted";

export function Palette(): ReactNode {
  const { store } = useEditor();
  const offered = useEditorState(useShallow(({ document }) => offeredTypes(document)));
  return (
    <section
      aria-label="Palette"
      data-canvas-keys
      className="flex w-40 shrink-0 flex-col gap-2 overflow-y-auto border-r bg-surface p-2"
    >
      <button
        type="button"
        title="Search nodes and commands"
        className="flex h-8 shrink-0 items-center gap-1.5 rounded-md border px-1.5 text-ink-muted hover:bg-muted"
        onClick={() => store.setState({ search: {} })}
      >
        <Search aria-hidden className="size-3.5 shrink-0" />
        Search
        <ChordKeys chord="Mod K" />
      </button>
      {PALETTE_GROUPS.map((group) => (
        <div key={group} className="flex flex-col">
          <h2 className="px-1.5 py-1 text-xs font-medium text-ink-faint">{group}</h2>
          {offered.map(
            (type) =>
              kindOf(type).palette.group === group && <PaletteItem key={type} type={type} />,
          )}
        </div>
      ))}
      <button
        type="button"
        draggable
        aria-label="Add a sticky note"
        className={ITEM_STYLE}
        onClick={() => addNote(store)}
        onDragStart={(event) => event.dataTransfer.setData(NODE_TYPE_MEDIA, NOTE_ITEM)}
      >
        <span
          aria-hidden
          className="flex size-6 items-center justify-center rounded-md bg-warning-soft text-warning"
        >
          <StickyNote className="size-3.5" />
        </span>
        Sticky note
      </button>
      <p className="mt-auto px-1.5 pt-3 pb-1 text-xs text-ink-faint">
        Click to insert after the selected node, or drag onto the canvas or an edge.
      </p>
    </section>
  );
}

function PaletteItem({ type }: { type: string }): ReactNode {
  const { store } = useEditor();
  const { label, summary } = kindOf(type);
  return (
    <Tooltip side="right" content={summary}>
      <button
        type="button"
        draggable
        aria-label={`Add ${label}`}
        className={ITEM_STYLE}
        onClick={() => addNode(store, type)}
        onDragStart={(event) => event.dataTransfer.setData(NODE_TYPE_MEDIA, type)}
      >
        <NodeIcon type={type} className="size-6 [&_svg]:size-3.5" />
        {label}
      </button>
    </Tooltip>
  );
}
