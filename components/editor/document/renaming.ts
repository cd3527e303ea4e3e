// Needs the node definitions and the validators behind them, so it is loaded on first use.
import { own } from "@/lib/core/json";
import type { Stubs } from "@/lib/core/run";
import { nodeIdFault, type WorkflowDocument } from "@/lib/core/workflow/document";
import type { Key } from "@/lib/core/workflow/reference";
import {
  renameField,
  renameInValue,
  renameMemoryKey,
  renameNodes,
} from "@/lib/core/workflow/rename";
import { definitions } from "@/lib/nodes/definitions";
import type { Edit } from "./edits";

/** A field of a node's output, by its path there, or the key of a worker's result in its team's memory. */
export type Named = { nodeId: string; path: Key[] } | { workerId: string };

export function newIdFault(document: WorkflowDocument, id: string): string | null {
  const isTaken = document.nodes.some((node) => node.id === id);
  return isTaken ? `Another node has the id "${id}".` : nodeIdFault(id);
}

export function changeNodeIds(newIds: ReadonlyMap<string, string>): Edit {
  return (document) => renameNodes(document, newIds, definitions);
}

export function changeName(named: Named, to: string): Edit {
  return (document) =>
    "workerId" in named
      ? renameMemoryKey(document, named.workerId, to, definitions)
      : renameField(document, named, to, definitions);
}

/** A pinned output that kept the old name would give its readers nothing. */
export function renameInPins(pins: Stubs, named: Named, to: string): Stubs {
  if ("workerId" in named) return pins;
  const pin = own(pins, named.nodeId);
  if (!pin) return pins;
  return { ...pins, [named.nodeId]: { ...pin, output: renameInValue(pin.output, named.path, to) } };
}
