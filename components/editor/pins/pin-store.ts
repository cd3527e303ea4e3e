import { createStore, type StoreApi } from "zustand";
import { isJsonObject } from "@/lib/core/json";
import type { Stubs } from "@/lib/core/run";

export interface PinState {
  pins: Stubs;
  /** False when the browser had no room for them, so that they last only until a reload. */
  isKept: boolean;
  replace: (pins: Stubs) => void;
}

/** Pins are one builder's, in one browser: no part of the document, and unknown to the server. */
export function createPinStore(
  owner: string,
  storage: () => Storage = () => localStorage,
): StoreApi<PinState> {
  const key = `switchboard:pins:${owner}`;

  function read(): Stubs {
    try {
      const stored: unknown = JSON.parse(storage().getItem(key) ?? "{}");
      return isJsonObject(stored) && Object.values(stored).every(isJsonObject)
        ? (stored as unknown as Stubs)
        : {};
    } catch {
      return {};
    }
  }

  function write(pins: Stubs): boolean {
    try {
      // An older set must not come back after a write that failed.
      storage().removeItem(key);
      if (Object.keys(pins).length > 0) storage().setItem(key, JSON.stringify(pins));
      return true;
    } catch {
      return false;
    }
  }

  return createStore<PinState>()((set) => ({
    pins: read(),
    isKept: true,
    replace: (pins) => set({ pins, isKept: write(pins) }),
  }));
}
