import { type StoreApi, useStore } from "zustand";
import { useEditor, type EditorSession } from "../editor-context";
import type { EditorStore } from "../state/store";
import { createPinStore, type PinState } from "./pin-store";

const pinStores = new WeakMap<EditorStore, StoreApi<PinState>>();

export function pinStoreOf({ store, userId, workflowId }: EditorSession): StoreApi<PinState> {
  const pinStore = pinStores.get(store) ?? createPinStore(`${userId}:${workflowId}`);
  pinStores.set(store, pinStore);
  return pinStore;
}

export function usePins<Value>(select: (state: PinState) => Value): Value {
  return useStore(pinStoreOf(useEditor()), select);
}

/** Whether test runs use a pinned output in place of running the node. */
export function usePinned(nodeId: string): boolean {
  return usePins(({ pins }) => Object.hasOwn(pins, nodeId));
}
