import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { useDialog } from "../../use-dialog";
import { ChordKeys } from "./chord-keys";
import { SHORTCUT_GROUPS, SHORTCUTS } from "./shortcuts";

export function ShortcutSheet(): ReactNode {
  return (
    <Dialog
      {...useDialog("shortcuts")}
      size="lg"
      title="Keyboard shortcuts"
      description="Single keys work while the canvas has the focus. Esc takes you there."
    >
      <div className="grid grid-cols-2 gap-x-10 gap-y-4">
        {SHORTCUT_GROUPS.map((group) => (
          <div key={group}>
            <h3 className="mb-1 border-b pb-1 text-xs font-medium text-ink-faint">{group}</h3>
            <ul>
              {SHORTCUTS[group].map(({ label, chords: [chord = ""] }) => (
                <li key={label} className="flex h-6.5 items-center">
                  {label}
                  <ChordKeys chord={chord} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
