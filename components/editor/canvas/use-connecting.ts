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
import type { DocumentEdge } from "@/lib/workflow/document";
import { connectionFault, teamFault } from "../document/connections";
import { makeEdge } from "../document/edits";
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

type Ends = Pick<Connection | Edge, "source" | "target" | "sourceHandle">;

export function useConnecting(): Connecting {
  const { store } = useEditor();
  const { getNode } = useReactFlow<FlowNode>();

  return useMemo(() => {
    function toEdge({ source, target, sourceHandle }: Ends): DocumentEdge {
      const node = getNode(source);
      return makeEdge(source, target, node && branchAt(node.data, sourceHandle));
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

    return {
      isValidConnection: isPossible,
      onConnect: attempt,
      // A drop anywhere on a node counts, and one that React Flow turned down gets its reason.
      onConnectEnd: (event, { isValid, fromHandle, toHandle }) => {
        const other = nodeUnder(event) ?? toHandle?.nodeId;
        if (isValid || !fromHandle || !other) return;
        const { type, nodeId, id } = fromHandle;
        if (type === "source") return attempt({ source: nodeId, sourceHandle: id, target: other });
        const sourceHandle = toHandle?.type === "source" ? toHandle.id : outletId(0);
        attempt({ source: other, sourceHandle, target: nodeId });
      },
    };
  }, [store, getNode]);
}

function toLink({ source, target, sourceHandle }: Ends): TeamLink | null {
  return sourceHandle === TEAM_OUTLET ? { manager: source, worker: target } : null;
}

function nodeUnder(event: MouseEvent | TouchEvent): string | undefined {
  const point = "changedTouches" in event ? event.changedTouches[0] : event;
  const element = point && document.elementFromPoint(point.clientX, point.clientY);
  return element?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
}
