import { Pin, X } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { nodeName } from "../document/node-name";
import { useEditor, useEditorState } from "../editor-context";
import { setPin, usePins } from "./use-pinned";

/** The nodes that a test run will not run. */
export function PinList(): ReactNode {
  const pinned = usePins(useShallow(({ pins }) => Object.keys(pins)));
  const ids = useEditorState(useShallow(({ nodes }) => pinned.filter((id) => nodes.has(id))));
  if (ids.length === 0) return null;
  return (
    <div className="flex max-h-20 shrink-0 items-start gap-2 overflow-y-auto border-b px-4 py-1.5 text-xs">
      <span className="flex h-6 shrink-0 items-center gap-1 text-ink-muted">
        <Pin aria-hidden className="size-3" />
        Pinned, and not run:
      </span>
      <ul aria-label="Pinned outputs" className="flex min-w-0 flex-wrap gap-1">
        {ids.map((id) => (
          <PinChip key={id} id={id} />
        ))}
      </ul>
    </div>
  );
}

function PinChip({ id }: { id: string }): ReactNode {
  const session = useEditor();
  const name = useEditorState(({ nodes }) => nodeName(nodes.get(id) ?? { id, type: "" }));
  return (
    <li className="flex h-6 items-center rounded-md bg-accent-soft pl-2 font-medium text-accent-ink">
      <span className="max-w-48 truncate">{name}</span>
      <button
        type="button"
        aria-label={`Unpin ${name}`}
        className="grid size-6 place-items-center rounded-md hover:text-ink"
        onClick={() => setPin(session, id, null)}
      >
        <X aria-hidden className="size-3" />
      </button>
    </li>
  );
}
