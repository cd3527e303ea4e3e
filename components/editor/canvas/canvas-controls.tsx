import { Panel, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Network, Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { tidyUp } from "../document/layout";
import { useEditor } from "../editor-context";

export const CanvasControls = memo(function CanvasControls(): ReactNode {
  const { store } = useEditor();
  const { zoomIn, zoomOut, fitView } = useReactFlow();

  function tidy(): void {
    store.getState().edit(tidyUp);
    store.setState({ reveal: { nodeId: null } });
  }

  return (
    <Panel position="bottom-left" className="m-3! flex card p-0.5">
      <IconButton size="sm" label="Zoom out" onClick={() => void zoomOut()}>
        <Minus />
      </IconButton>
      <IconButton size="sm" label="Zoom in" onClick={() => void zoomIn()}>
        <Plus />
      </IconButton>
      <IconButton size="sm" label="Fit to view" onClick={() => void fitView({ maxZoom: 1 })}>
        <Maximize />
      </IconButton>
      <IconButton size="sm" label="Tidy up" onClick={tidy}>
        <Network className="-rotate-90" />
      </IconButton>
    </Panel>
  );
});
