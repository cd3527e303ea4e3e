import type { Json, JsonObject } from "@/lib/core/json";
import { withKey } from "../document/values";

/** One object of the draft that fields edit key by key, such as a node's config. */
export interface Form {
  /** Its place in the node or the document, as problems name it. Empty for the whole of either. */
  path: string;
  /** As it was typed: any key may hold anything. */
  config: JsonObject;
  /** What holds for a key that is left out. */
  defaults?: JsonObject;
  /** Sets one key, or with undefined removes it. */
  set: (key: string, value: Json | undefined) => void;
}

export function formOf(
  path: string,
  config: JsonObject,
  onChange: (config: JsonObject) => void,
  defaults?: JsonObject,
): Form {
  return { path, config, defaults, set: (key, value) => onChange(withKey(config, key, value)) };
}

export function pathOf({ path }: Form, name: string): string {
  return path ? `${path}.${name}` : name;
}
