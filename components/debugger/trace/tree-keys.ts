import type { TreeRow } from "./rows";
import type { TraceNode } from "./trace";

const PAGE = 15;

type TreeMove = { select: TraceNode } | { open: boolean } | "stay";

/** What a key does on the row at `index`, or null if it is none of the tree's. */
export function moveFor(key: string, rows: TreeRow[], index: number): TreeMove | null {
  const row = rows[index];
  if (!row) return null;
  const to = (target: number): TreeMove => {
    const found = rows[Math.max(0, Math.min(rows.length - 1, target))];
    return found ? { select: found.node } : "stay";
  };
  switch (key) {
    case "ArrowDown":
    case "j":
      return to(index + 1);
    case "ArrowUp":
    case "k":
      return to(index - 1);
    case "PageDown":
      return to(index + PAGE);
    case "PageUp":
      return to(index - PAGE);
    case "Home":
      return to(0);
    case "End":
      return to(rows.length);
    case "ArrowRight":
      if (row.open === false) return { open: true };
      return row.node.children.length > 0 ? to(index + 1) : "stay";
    case "ArrowLeft":
      if (row.open) return { open: false };
      return row.parent ? { select: row.parent } : "stay";
    case "Enter":
    case " ":
      return row.open === undefined ? "stay" : { open: !row.open };
    default:
      return null;
  }
}
