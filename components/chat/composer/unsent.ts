// Messages that the server does not have yet. They live outside React, so that an upload or a send
// carries on while another conversation is open, and in the browser's storage, so that they outlast the page.
import { createStore, type StoreApi } from "zustand";
import type { ActionError } from "@/components/api";
import type { FileValue } from "@/lib/core/file";
import { isJsonObject } from "@/lib/core/json";

export interface Message {
  text: string;
  files: FileValue[];
}

export interface Upload {
  key: number;
  file: File;
  /** From 0 to 1. */
  progress: number;
  error: string | null;
  cancel: () => void;
}

interface Unsent extends Message {
  uploads: Upload[];
  /** On its way to the server. */
  outgoing: Message | null;
  /** Why the last one came back. */
  failure: ActionError | null;
}

export type UnsentStore = StoreApi<Unsent>;

export const NO_MESSAGE: Message = { text: "", files: [] };

const stores = new Map<string, UnsentStore>();

export function joined(first: Message | null, second: Message): Message {
  const files = new Map([...(first?.files ?? []), ...second.files].map((file) => [file.id, file]));
  const texts = first?.text === second.text ? [second.text] : [first?.text, second.text];
  return { text: texts.filter(Boolean).join("\n\n"), files: [...files.values()] };
}

/** `place` names a conversation, or where a new one is started. */
export function unsentStore(userId: string, place: string): UnsentStore {
  const key = storageKey(userId, place);
  const store = stores.get(key) ?? openStore(key);
  stores.set(key, store);
  return store;
}

/** Hands all that is unsent, uploads under way included, to the conversation that has just begun. */
export function moveUnsent(userId: string, from: string, to: string): void {
  const store = unsentStore(userId, from);
  stores.delete(storageKey(userId, from));
  save(storageKey(userId, from), NO_MESSAGE);
  stores.set(storageKey(userId, to), store);
  store.setState({});
}

function storageKey(userId: string, place: string): string {
  return `switchboard:unsent:${userId}:${place}`;
}

function openStore(key: string): UnsentStore {
  const store = createStore<Unsent>()(() => ({
    ...load(key),
    uploads: [],
    outgoing: null,
    failure: null,
  }));
  store.subscribe((state) => {
    for (const [place, kept] of stores)
      if (kept === store) save(place, joined(state.outgoing, state));
  });
  return store;
}

function load(key: string): Message {
  try {
    const kept: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (!isJsonObject(kept) || typeof kept.text !== "string" || !Array.isArray(kept.files))
      return NO_MESSAGE;
    return { text: kept.text, files: kept.files as FileValue[] };
  } catch {
    return NO_MESSAGE;
  }
}

function save(key: string, message: Message): void {
  try {
    if (message.text === "" && message.files.length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(message));
  } catch {
    // With no room in the browser's storage, the message still lasts as long as the page.
  }
}
