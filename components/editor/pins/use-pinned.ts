import { type StoreApi, useStore } from "zustand";
import type { Stub, Stubs } from "@/lib/core/run";
import { roleOf } from "../document/node-facts";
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

/** Pins the node's output, or unpins it when `pin` is null. */
export function setPin(session: EditorSession, nodeId: string, pin: Stub | null): void {
  const { pins, replace } = pinStoreOf(session).getState();
  const others = Object.fromEntries(Object.entries(pins).filter(([id]) => id !== nodeId));
  replace(pin ? { ...others, [nodeId]: pin } : others);
}

/** The pin of a deleted node is kept for an undo, and not sent. In a chat the message is the input. */
export function pinsToSend(session: EditorSession, mode: "form" | "chat"): Stubs {
  const { nodes } = session.store.getState();
  const applies = (id: string): boolean =>
    nodes.has(id) && (mode === "form" || roleOf(nodes.get(id)) !== "start");
  const { pins } = pinStoreOf(session).getState();
  return Object.fromEntries(Object.entries(pins).filter(([id]) => applies(id)));
}
