import { Minus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { type Tone, TONE_TEXT } from "@/components/ui/tone";
import type { Change } from "./document/changes";

const PAGE = 50;

export const CHANGE_LOOKS: Record<Change["kind"], { tone: Tone; label: string; icon: ReactNode }> =
  {
    added: { tone: "success", label: "Added", icon: <Plus aria-hidden /> },
    removed: { tone: "danger", label: "Removed", icon: <Minus aria-hidden /> },
    changed: { tone: "warning", label: "Changed", icon: <Pencil aria-hidden /> },
  };

interface ChangeListProps {
  title: string;
  changes: Change[];
  /** A node's id, or null for the workflow as a whole. */
  selected: string | null;
  onSelect: (nodeId: string | null) => void;
}

export function ChangeList({ title, changes, selected, onSelect }: ChangeListProps): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <div className="overflow-y-auto p-1.5">
      <ul aria-label={title} className="space-y-px">
        {changes.slice(0, shown).map(({ kind, text, nodeId = null }, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={nodeId === selected}
              className="flex w-full gap-2 rounded-md px-2 py-1 text-left wrap-anywhere -outline-offset-2 hover:bg-subtle aria-pressed:bg-muted [&_svg]:mt-0.75 [&_svg]:size-3.5"
              onClick={() => onSelect(nodeId)}
            >
              <span className={TONE_TEXT[CHANGE_LOOKS[kind].tone]}>{CHANGE_LOOKS[kind].icon}</span>
              {text}
            </button>
          </li>
        ))}
        {changes.length === 0 && <li className="px-2 py-1 text-ink-muted">Nothing has changed.</li>}
      </ul>
      {changes.length > shown && (
        <Button variant="ghost" size="sm" onClick={() => setShown(shown + PAGE)}>
          Show more ({changes.length - shown} left)
        </Button>
      )}
    </div>
  );
}
