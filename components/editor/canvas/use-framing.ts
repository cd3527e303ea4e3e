import { getViewportForBounds, useReactFlow, type Rect, type Viewport } from "@xyflow/react";
import { type RefObject, useEffect } from "react";
import { boxAround, boxesOf, nodeBox } from "../document/boxes";
import { roleOf } from "../document/node-facts";
import { useEditor } from "../editor-context";
import type { EditorState } from "../state/store";

export const MIN_ZOOM = 0.05;
export const LEGIBLE_ZOOM = 0.5;
const CLOSE_ZOOM = 0.8;
export const MARGIN = 24;

type Size = Pick<Rect, "width" | "height">;

/** Frames the workflow when it opens, and follows requests to reveal a node and changes of size. */
export function useFraming(container: RefObject<HTMLElement | null>): void {
  const { store } = useEditor();
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();

  useEffect(() => {
    const element = container.current;
    if (!element || !viewportInitialized) return;
    let size: Size = element.getBoundingClientRect();
    void setViewport(frame(store.getState(), null, size));

    const observer = new ResizeObserver(() => {
      const { x, y, zoom } = getViewport();
      const before = size;
      size = element.getBoundingClientRect();
      if (size.width === before.width && size.height === before.height) return;
      const [wider, taller] = [size.width - before.width, size.height - before.height];
      void setViewport({ x: x + wider / 2, y: y + taller / 2, zoom });
    });
    observer.observe(element);

    const unsubscribe = store.subscribe((state, previous) => {
      if (!state.reveal || state.reveal === previous.reveal) return;
      const { nodeId } = state.reveal;
      const target = frame(state, nodeId, size);
      const wanted = boundsOf(state, target.zoom === CLOSE_ZOOM ? nodeId : null);
      if (!isInView(wanted, getViewport(), size)) void setViewport(target);
    });
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, [container, store, getViewport, setViewport, viewportInitialized]);
}

/** The whole workflow while that can still be read; otherwise the node, or else its Start. */
function frame(state: EditorState, nodeId: string | null, { width, height }: Size): Viewport {
  const whole = getViewportForBounds(boundsOf(state, null), width, height, 0, 1, `${MARGIN}px`);
  if (whole.zoom >= LEGIBLE_ZOOM) return whole;
  const { nodes } = state.document;
  const first = nodes.find((node) => roleOf(node) === "start") ?? nodes[0];
  const box = boundsOf(state, nodeId ?? first?.id ?? null);
  const close = getViewportForBounds(box, width, height, CLOSE_ZOOM, CLOSE_ZOOM, 0);
  return nodeId === null ? { ...close, x: MARGIN - box.x * CLOSE_ZOOM } : close;
}

/** Of one node, or of everything. */
export function boundsOf({ document, nodes, layout }: EditorState, nodeId: string | null): Rect {
  const node = nodes.get(nodeId ?? "");
  return node ? nodeBox(node, layout) : boxAround(boxesOf(document, layout));
}

function isInView(box: Rect, { x, y, zoom }: Viewport, { width, height }: Size): boolean {
  const [left, top] = [box.x * zoom + x, box.y * zoom + y];
  const [right, bottom] = [left + box.width * zoom, top + box.height * zoom];
  return left >= 0 && top >= 0 && right <= width && bottom <= height;
}
