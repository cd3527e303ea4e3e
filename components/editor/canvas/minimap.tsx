import { Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { memo, type PointerEvent, type ReactNode, useMemo } from "react";
import { type Box, boxAround, boxesOf, nodeBox, noteBox } from "../document/boxes";
import { notesOf } from "../document/notes";
import { useEditorState } from "../editor-context";

const MARGIN = 120;

function outline(boxes: Box[]): string {
  return boxes
    .map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`)
    .join("");
}

/**
 * Draws the document as a few paths. React Flow's own has a component for each node, and goes over
 * all of them in every frame of a drag.
 */
export const Minimap = memo(function Minimap(): ReactNode {
  const { setCenter, getZoom } = useReactFlow();
  const document = useEditorState((state) => state.document);
  const layout = useEditorState((state) => state.layout);
  const selected = useEditorState((state) => state.selection.nodes);
  const { bounds, cards, notes, chosen } = useMemo(() => {
    const ids = new Set(selected);
    const boxes = boxesOf(document, layout);
    return {
      bounds: boxAround(boxes),
      cards: outline(boxes.slice(0, document.nodes.length)),
      notes: outline(notesOf(document).map(noteBox)),
      chosen: outline(
        document.nodes.filter(({ id }) => ids.has(id)).map((it) => nodeBox(it, layout)),
      ),
    };
  }, [document, layout, selected]);

  function moveView({
    buttons,
    currentTarget,
    clientX,
    clientY,
    pointerId,
  }: PointerEvent<SVGSVGElement>): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      currentTarget.getScreenCTM()?.inverse(),
    );
    void setCenter(x, y, { zoom: getZoom() });
  }

  const { x, y, width, height } = bounds;
  return (
    <Panel
      position="bottom-right"
      className="mr-3! mb-6! overflow-hidden card will-change-transform"
    >
      <svg
        role="img"
        aria-label="Overview of the workflow"
        viewBox={`${x - MARGIN} ${y - MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`}
        className="h-20 w-36 cursor-pointer touch-none *:[vector-effect:non-scaling-stroke]"
        onPointerDown={moveView}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && moveView(event)
        }
      >
        <path d={notes} className="fill-warning/25" />
        <path d={cards} strokeWidth={0.5} className="fill-(--wire) stroke-(--wire)" />
        <path d={chosen} className="fill-accent-ink stroke-accent-ink" />
        <ViewFrame />
      </svg>
    </Panel>
  );
});

function ViewFrame(): ReactNode {
  const path = useViewportStore(({ transform: [x, y, zoom], width, height }) =>
    outline([{ x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom }]),
  );
  return <path d={path} className="fill-accent/5 stroke-accent-ink/60" />;
}
