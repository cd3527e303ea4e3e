import {
  useReactFlow,
  type Connection,
  type Edge,
  type IsValidConnection,
  type OnConnect,
  type OnConnectEnd,
} from "@xyflow/react";
import { useMemo } from "react";
import { toast } from "@/components/ui/toast";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import { connectionFault, teamFault } from "../document/connections";
import { makeEdge, type Point } from "../document/edits";
import type { Placement } from "../document/insert-node";
import { HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import type { TeamLink } from "../document/teams";
import { useEditor } from "../editor-context";
import { connect, enlist } from "../state/commands";
import type { FlowNode } from "./flow-elements";
import { branchAt, outletId, TEAM_OUTLET } from "./ports";

interface Connecting {
  isValidConnection: IsValidConnection;
  onConnect: OnConnect;
  onConnectEnd: OnConnectEnd;
}

type Origin = NonNullable<Parameters<OnConnectEnd>[1]["fromHandle"]>;
type Ends = Pick<Connection | Edge, "source" | "target" | "sourceHandle">;

export function useConnecting(): Connecting {
  const { store } = useEditor();
  const { getNode, screenToFlowPosition } = useReactFlow<FlowNode>();

  return useMemo(() => {
    function toEdge({ source, target, sourceHandle }: Ends): DocumentEdge {
      const node = getNode(source);
      return makeEdge(
        source,
        target,
        node?.type === "card" ? branchAt(node.data, sourceHandle) : null,
      );
    }

    function attempt(ends: Ends): void {
      const link = toLink(ends);
      const fault = link ? enlist(store, link) : connect(store, toEdge(ends));
      if (fault) toast.error(fault);
    }

    function isPossible(ends: Ends): boolean {
      const { document } = store.getState();
      const link = toLink(ends);
      return !(link ? teamFault(document, link) : connectionFault(document, toEdge(ends)));
    }

    /** The new node's own handle lands where the connection was dropped. */
    function placeAfter({ type, nodeId, id }: Origin, { x, y }: Point): Placement {
      if (id === TEAM_OUTLET) return { manager: nodeId, at: { x: x - NODE_WIDTH / 2, y } };
      const top = y - HEAD_HEIGHT / 2;
      if (type === "target") return { to: nodeId, at: { x: x - NODE_WIDTH, y: top } };
      return { from: toEdge({ source: nodeId, sourceHandle: id, target: "" }), at: { x, y: top } };
    }

    return {
      isValidConnection: isPossible,
      onConnect: attempt,
      // A drop anywhere on a node counts, and one that React Flow turned down gets its reason.
      onConnectEnd: (event, { isValid, fromHandle, toHandle }) => {
        const point = "changedTouches" in event ? event.changedTouches[0] : event;
        if (isValid || !fromHandle || !point) return;
        const under = document.elementFromPoint(point.clientX, point.clientY);
        const card = under?.closest<HTMLElement>(".react-flow__node-card");
        const other = card?.dataset.id ?? toHandle?.nodeId;
        if (!other) {
          const at = screenToFlowPosition({ x: point.clientX, y: point.clientY });
          if (under?.closest(".editor-canvas"))
            store.setState({ search: placeAfter(fromHandle, at) });
          return;
        }
        const { type, nodeId, id } = fromHandle;
        if (type === "source") return attempt({ source: nodeId, sourceHandle: id, target: other });
        const sourceHandle = toHandle?.type === "source" ? toHandle.id : outletId(0);
        attempt({ source: other, sourceHandle, target: nodeId });
      },
    };
  }, [store, getNode, screenToFlowPosition]);
}

function toLink({ source, target, sourceHandle }: Ends): TeamLink | null {
  return sourceHandle === TEAM_OUTLET ? { manager: source, worker: target } : null;
}
