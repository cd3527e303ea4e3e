import { Panel } from "@xyflow/react";
import { Keyboard, Maximize, Minus, Network, Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { useEditor } from "../editor-context";
import { SHORTCUTS } from "./keys/shortcuts";

const ICONS = {
  "Zoom out": <Minus />,
  "Zoom in": <Plus />,
  "Fit to view": <Maximize />,
  "Tidy up": <Network className="-rotate-90" />,
  "Keyboard shortcuts": <Keyboard />,
};

export const CanvasControls = memo(function CanvasControls(): ReactNode {
  const session = useEditor();
  const shortcuts = Object.values(SHORTCUTS).flat();
  return (
    <Panel position="bottom-left" className="m-3! flex card p-0.5">
      {Object.entries(ICONS).map(([label, icon]) => {
        const { chords, run } = shortcuts.find((it) => it.label === label) ?? {};
        return (
          <IconButton
            key={label}
            size="sm"
            label={label}
            shortcut={chords?.[0]}
            onClick={() => run?.(session)}
          >
            {icon}
          </IconButton>
        );
      })}
    </Panel>
  );
});
