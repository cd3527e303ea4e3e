import type { Json, JsonObject } from "../json";
import type { MemoryKeys } from "../node-definition";

const ALL_KEYS = "*";

/** What a node may do with its team's memory, by its own keys alone. */
export interface MemoryAccess {
  read: MemoryKeys;
  write: MemoryKeys;
  /** Where its result is kept. */
  key: string;
}

export function readAccess(id: string, node: JsonObject): MemoryAccess {
  const key = typeof node.save_as === "string" ? node.save_as : id;
  return { read: keysIn(node.read_keys), write: keysIn(node.write_keys), key };
}

function keysIn(value: Json | undefined): MemoryKeys {
  const isList = Array.isArray(value) && !value.includes(ALL_KEYS);
  return isList ? value.filter((key) => typeof key === "string") : [ALL_KEYS];
}

export function allows(keys: MemoryKeys, key: string): boolean {
  return keys[0] === ALL_KEYS || keys.includes(key);
}

/** The keys that both allow. */
export function narrowed(outer: MemoryKeys, inner: MemoryKeys): MemoryKeys {
  if (inner[0] === ALL_KEYS) return outer;
  return inner.filter((key) => allows(outer, key));
}
