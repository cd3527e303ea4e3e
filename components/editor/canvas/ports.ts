import { Position, type NodeHandle } from "@xyflow/react";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import { BRANCH_HEIGHT, HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import { canFail, outletOf, outletsOf } from "../document/node-facts";
import { hasTeam, managersOf } from "../document/teams";
import type { Drawing } from "../state/drawing";

export type Ports = {
  /** A node's own ways out, then any that only its edges name. Null is the way without a branch. */
  outlets: (string | null)[];
  errorOutlet: "none" | "free" | "used";
  hasTeam: boolean;
  isManaged: boolean;
};

export const NO_PORTS: Ports = {
  outlets: [],
  errorOutlet: "none",
  hasTeam: false,
  isManaged: false,
};

export const INLET = "in";
export const TEAM_OUTLET = "team";
export const ERROR_OUTLET = "error";
export const ERROR_OUTLET_X = NODE_WIDTH - 20;
export const HANDLE_SIZE = 10;

/** By place, so that a handle and its edges stay as they are while its branch is renamed. */
export function outletId(index: number): string {
  return `out-${index}`;
}

export function handleOf({ outlets, errorOutlet }: Ports, branch: string | null): string {
  const isOnError = branch === ERROR_BRANCH && errorOutlet !== "none";
  return isOnError ? ERROR_OUTLET : outletId(outlets.indexOf(branch));
}

export function branchAt({ outlets }: Ports, handleId: string | null | undefined): string | null {
  if (handleId === ERROR_OUTLET) return ERROR_BRANCH;
  return outlets.find((_, index) => outletId(index) === handleId) ?? null;
}

export function portsByNode(
  { document, nodes }: Pick<Drawing, "document" | "nodes">,
  edges: DocumentEdge[],
): Map<string, Ports> {
  const managers = managersOf(document);
  const byNode = new Map<string, Ports>();
  for (const node of document.nodes) {
    const isManaged = managers.has(node.id);
    const errorOutlet = canFail(node) && !isManaged ? "free" : "none";
    byNode.set(node.id, {
      outlets: outletsOf(node),
      errorOutlet,
      hasTeam: hasTeam(node),
      isManaged,
    });
  }
  for (const edge of edges) {
    const branch = outletOf(nodes.get(edge.source), edge);
    const ports = byNode.get(edge.source);
    if (!ports) continue;
    if (handleOf(ports, branch) === ERROR_OUTLET) ports.errorOutlet = "used";
    else if (!ports.outlets.includes(branch)) ports.outlets.push(branch);
  }
  return byNode;
}

export function samePorts(one: Ports, other: Ports): boolean {
  return (
    one.errorOutlet === other.errorOutlet &&
    one.hasTeam === other.hasTeam &&
    one.isManaged === other.isManaged &&
    one.outlets.length === other.outlets.length &&
    one.outlets.every((way, index) => way === other.outlets[index])
  );
}

/** The height of a card with these ports, and where their handles are. */
export function measure(ports: Ports): { height: number; handles: NodeHandle[] } {
  let height = HEAD_HEIGHT;
  const handles = [handle(INLET, Position.Left, 0, HEAD_HEIGHT / 2)];
  for (const [index, branch] of ports.outlets.entries()) {
    if (branch !== null) height += BRANCH_HEIGHT;
    const y = branch === null ? HEAD_HEIGHT / 2 : height - BRANCH_HEIGHT / 2;
    handles.push(handle(outletId(index), Position.Right, NODE_WIDTH, y));
  }
  if (ports.hasTeam) handles.push(handle(TEAM_OUTLET, Position.Bottom, NODE_WIDTH / 2, height));
  if (ports.errorOutlet !== "none") {
    handles.push(handle(ERROR_OUTLET, Position.Bottom, ERROR_OUTLET_X, height));
  }
  return { height, handles };
}

function handle(id: string, position: Position, x: number, y: number): NodeHandle {
  return {
    id,
    type: id === INLET ? "target" : "source",
    position,
    x: x - HANDLE_SIZE / 2,
    y: y - HANDLE_SIZE / 2,
    width: HANDLE_SIZE,
    height: HANDLE_SIZE,
  };
}
