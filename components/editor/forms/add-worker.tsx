import type { ReactNode } from "react";
import { kindOf, NODE_KINDS } from "@/components/node-kinds";
import { toast } from "@/components/ui/toast";
import { teamFault } from "../document/connections";
import { insertWorker, newNode } from "../document/insert-node";
import { nodeName } from "../document/node-name";
import { canBeManaged } from "../document/teams";
import { useEditor } from "../editor-context";
import type { PickerGroup } from "../fields/picker";
import { PickRow } from "../fields/row-buttons";
import { enlist } from "../state/commands";

/** No id holds a space, so no node is taken for a type. */
const NEW = "new ";

export function AddWorker({ manager }: { manager: string }): ReactNode {
  const { store } = useEditor();

  function groups(): PickerGroup[] {
    const { document } = store.getState();
    const free = document.nodes.filter(({ id }) => !teamFault(document, { manager, worker: id }));
    const types = Object.keys(NODE_KINDS).filter(canBeManaged);
    return [
      {
        label: "On the canvas",
        options: free.map((node) => ({ value: node.id, label: nodeName(node), note: node.id })),
      },
      {
        label: "New node",
        options: types.map((type) => ({ value: NEW + type, label: kindOf(type).label })),
      },
    ];
  }

  function pick(value: string): void {
    const { document, nodes, editGraph } = store.getState();
    const supervisor = nodes.get(manager);
    if (supervisor && value.startsWith(NEW)) {
      const node = newNode(document, value.slice(NEW.length));
      editGraph(insertWorker(node, supervisor));
      return store.setState({ reveal: { nodeId: node.id } });
    }
    const fault = enlist(store, { manager, worker: value });
    if (fault) toast.error(fault);
  }

  return (
    <PickRow label="Search nodes" groups={groups} onPick={pick}>
      Add worker
    </PickRow>
  );
}
