import { getViewportForBounds, type Rect, useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent } from "react";
import { boxAround } from "@/components/editor/document/boxes";
import type { GraphNode } from "./graph-shape";

const LEGIBLE_ZOOM = 0.45;
const CLOSE_ZOOM = 0.8;

function boundsOf(nodes: GraphNode[]): Rect {
  return boxAround(nodes.map(({ position, width, height }) => ({ ...position, width, height })));
}

/** Shows the whole graph while that can be read, or else `wanted`, which it then keeps in view. */
export function useGraphFraming(nodes: GraphNode[], wanted: string | null | undefined): void {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const isReady = viewportInitialized && width > 0 && nodes.length > 0;
  const extent = JSON.stringify(boundsOf(nodes));
  const target = nodes.find(({ id }) => id === wanted);

  function centre(shown: GraphNode[], zoom: number): void {
    void setViewport(getViewportForBounds(boundsOf(shown), width, height, zoom, zoom, 0));
  }

  const frame = useEffectEvent(() => {
    const whole = getViewportForBounds(boundsOf(nodes), width, height, 0, 1, "28px");
    if (whole.zoom >= LEGIBLE_ZOOM) void setViewport(whole);
    else centre(target ? [target] : nodes.slice(0, 1), CLOSE_ZOOM);
  });

  const reveal = useEffectEvent(() => {
    if (!isReady || !target) return;
    const { x, y, zoom } = getViewport();
    const [left, top] = [target.position.x * zoom + x, target.position.y * zoom + y];
    const [right, bottom] = [left + target.width * zoom, top + target.height * zoom];
    if (left < 0 || top < 0 || right > width || bottom > height) centre([target], zoom);
  });

  useEffect(() => {
    if (isReady) frame();
  }, [isReady, extent, width, height]);
  useEffect(() => reveal(), [wanted]);
}
