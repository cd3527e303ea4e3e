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
import { connectionFault } from "../document/connections";
import { makeEdge } from "../document/edits";
import { useEditor } from "../editor-context";
import { connect } from "../state/commands";
import { outletAt, outletId, type FlowNode } from "./flow-elements";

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
      return makeEdge(source, target, node && outletAt(node, sourceHandle));
    }

    function attempt(ends: Ends): void {
      const fault = connect(store, toEdge(ends));
      if (fault) toast.error(fault);
    }

    return {
      isValidConnection: (ends) => !connectionFault(store.getState().document, toEdge(ends)),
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

function nodeUnder(event: MouseEvent | TouchEvent): string | undefined {
  const point = "changedTouches" in event ? event.changedTouches[0] : event;
  const element = point && document.elementFromPoint(point.clientX, point.clientY);
  return element?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
}
