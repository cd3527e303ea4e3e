import type { ReactNode } from "react";
import { drawable, edgesOf } from "@/components/editor/document/drawable";
import { layOutUnplaced, positionOf } from "@/components/editor/document/layout";
import { nodeHeight } from "@/components/editor/document/measures";
import { teamLinks } from "@/components/editor/document/teams";
import { NodeIcon } from "@/components/ui/node-icon";
import type { JsonObject } from "@/lib/core/json";

const SIZE = { width: 216, height: 116 };
const TILE = 28;
/** Cards become square tiles, so the gaps between columns shrink more than those between rows. */
const SCALE = { x: 0.22, y: 0.42 };

/** A small workflow's shape at a glance: the editor's layout, with an icon for each node. */
export function GraphPicture({ draft }: { draft: JsonObject }): ReactNode {
  const document = drawable(draft);
  if (!document) return null;
  const layout = layOutUnplaced(document);
  const centres = document.nodes.map((node) => {
    const { x, y } = positionOf(node, layout);
    return { node, x, y: y + nodeHeight(node) / 2 };
  });
  const toX = fit(
    centres.map(({ x }) => x),
    SIZE.width,
    SCALE.x,
  );
  const toY = fit(
    centres.map(({ y }) => y),
    SIZE.height,
    SCALE.y,
  );
  const tiles = new Map(centres.map(({ node, x, y }) => [node.id, { node, x: toX(x), y: toY(y) }]));

  function line(source: string, target: string, isTeamLink: boolean): string {
    const [from, to] = [tiles.get(source), tiles.get(target)];
    if (!from || !to) return "";
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    const bend = isTeamLink ? `${from.x},${y} ${to.x},${y}` : `${x},${from.y} ${x},${to.y}`;
    return `M${from.x},${from.y} C${bend} ${to.x},${to.y}`;
  }

  return (
    <span aria-hidden className="relative mx-auto block" style={SIZE}>
      <svg {...SIZE} className="fill-none stroke-ink-faint/60" strokeWidth={1.25}>
        <path
          d={edgesOf(document)
            .map((it) => line(it.source, it.target, false))
            .join("")}
        />
        <path
          d={teamLinks(document)
            .map((it) => line(it.manager, it.worker, true))
            .join("")}
          strokeDasharray="3 3"
        />
      </svg>
      {[...tiles.values()].map(({ node, x, y }) => (
        <span key={node.id} className="absolute flex -translate-1/2" style={{ left: x, top: y }}>
          <NodeIcon type={node.type} className="border border-line-strong" />
        </span>
      ))}
    </span>
  );
}

/** Centres the values in a length, at the scale or at less if they need it. */
function fit(values: number[], length: number, scale: number): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const factor = Math.min(scale, (length - TILE - 8) / (most - least));
  return (value) => length / 2 + (value - (least + most) / 2) * factor;
}
