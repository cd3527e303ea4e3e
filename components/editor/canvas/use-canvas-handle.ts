import { getViewportForBounds, useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import type { Point } from "../document/edits";
import { HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import { useEditor } from "../editor-context";
import type { CanvasHandle } from "../state/canvas-handle";
import { boundsOf, LEGIBLE_ZOOM, MARGIN, MIN_ZOOM } from "./use-framing";

/** Lets commands reach the canvas for as long as it is there. */
export function useCanvasHandle(container: RefObject<HTMLElement | null>): void {
  const { store } = useEditor();
  const { getViewport, setViewport, screenToFlowPosition, zoomIn, zoomOut, zoomTo } =
    useReactFlow();

  useEffect(() => {
    const element = container.current;
    if (!element) return;
    let pointer: Point | null = null;
    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener("pointermove", ({ x, y }) => (pointer = { x, y }), { signal });
    element.addEventListener("pointerleave", () => (pointer = null), { signal });

    const canvas: CanvasHandle = {
      spot: () => {
        if (pointer) return screenToFlowPosition(pointer);
        const { x, y, width, height } = element.getBoundingClientRect();
        const middle = screenToFlowPosition({ x: x + width / 2, y: y + height / 2 });
        return { x: middle.x - NODE_WIDTH / 2, y: middle.y - HEAD_HEIGHT / 2 };
      },
      show: (box) => {
        const { width, height } = element.getBoundingClientRect();
        const { x, y, zoom } = getViewport();
        const fitted = getViewportForBounds(box, width, height, 0, 1, `${MARGIN}px`);
        if (zoom < LEGIBLE_ZOOM && fitted.zoom >= LEGIBLE_ZOOM) return void setViewport(fitted);
        if (fitted.zoom < Math.min(zoom, 1) && fitted.zoom >= LEGIBLE_ZOOM)
          return void setViewport(fitted);
        void setViewport({
          x: slide(x, box.x * zoom, box.width * zoom, width),
          y: slide(y, box.y * zoom, box.height * zoom, height),
          zoom,
        });
      },
      fit: () => {
        const { width, height } = element.getBoundingClientRect();
        const bounds = boundsOf(store.getState(), null);
        void setViewport(getViewportForBounds(bounds, width, height, MIN_ZOOM, 1, `${MARGIN}px`));
      },
      zoom: (change) => void { in: zoomIn, out: zoomOut, reset: () => zoomTo(1) }[change](),
      focus: () => element.focus({ preventScroll: true }),
    };
    store.setState({ canvas });
    return () => {
      listening.abort();
      store.setState({ canvas: null });
    };
  }, [container, store, getViewport, setViewport, screenToFlowPosition, zoomIn, zoomOut, zoomTo]);
}

/** The nearest offset along one axis at which a stretch is in view, or at least its start. */
function slide(offset: number, start: number, length: number, room: number): number {
  return Math.max(MARGIN - start, Math.min(offset, room - MARGIN - start - length));
}
