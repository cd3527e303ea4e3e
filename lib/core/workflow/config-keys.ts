// A node's config has two spellings. A draft keeps the one that it was written with.
import { isJsonObject, type JsonObject } from "../json";
import type { DocumentNode } from "./document";

export const CONFIG_KEYS = ["config", "supervisor_config"] as const;

/** A draft's node may be of any shape. */
type WrittenNode = Partial<Record<(typeof CONFIG_KEYS)[number], unknown>>;

const NO_CONFIG: JsonObject = Object.freeze({});

/** The objects themselves, for an edit in place. */
export function writtenConfigs(node: WrittenNode): JsonObject[] {
  return CONFIG_KEYS.map((key) => node[key]).filter(isJsonObject);
}

/** A node's config in either spelling, or in both at once. */
export function configOf(node: WrittenNode): JsonObject {
  const [first = NO_CONFIG, second] = writtenConfigs(node);
  return second ? { ...first, ...second } : first;
}

export function withConfig(node: DocumentNode, config: JsonObject): DocumentNode {
  if (!isJsonObject(node.supervisor_config)) return { ...node, config };
  const { config: _joined, ...rest } = node;
  return { ...rest, supervisor_config: config };
}
