import { kindOf } from "@/components/node-kinds";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { outletsOf } from "./node-facts";

export const NODE_WIDTH = 200;
export const HEAD_HEIGHT = 56;
export const BRANCH_HEIGHT = 26;
export const COLUMN_GAP = 56;
export const ROW_GAP = 32;
/** Between a Supervisor and the row of its team. */
export const TEAM_DROP = 72;
export const WORKER_GAP = 24;

export function nodeHeight(node: DocumentNode): number {
  return HEAD_HEIGHT + (kindOf(node.type).branches ? outletsOf(node).length * BRANCH_HEIGHT : 0);
}
