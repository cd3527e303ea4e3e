import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { NODE_KEYS } from "../document/changes";
import { sameJson } from "../document/values";

/** One value that differs. It is undefined on the side that lacks it. */
export interface FieldChange {
  /** Places in a list count from 1. */
  path: string[];
  before: Json | undefined;
  after: Json | undefined;
}

/** All that a node's panel sets, as one object. */
export function settingsOf(node: DocumentNode | undefined): JsonObject {
  if (!node) return {};
  const outer = NODE_KEYS.filter((key) => node[key] !== undefined).map((key) => [key, node[key]]);
  return { type: node.type, ...configOf(node), ...(Object.fromEntries(outer) as JsonObject) };
}

export function fieldChanges(
  before: Json | undefined,
  after: Json | undefined,
  path: string[] = [],
): FieldChange[] {
  if (sameJson(before, after)) return [];
  const [old, next] = [partsOf(before), partsOf(after)];
  const keys = Object.keys({ ...old, ...next });
  const isReshaped = Array.isArray(before) !== Array.isArray(after) && before && after;
  if (!old || !next || isReshaped || keys.length === 0) return [{ path, before, after }];
  return keys.flatMap((key) => fieldChanges(own(old, key), own(next, key), [...path, key]));
}

/** Null for a value that reads as one: a text, a number, a switch, or a list of such. */
function partsOf(value: Json | undefined): JsonObject | null {
  if (value === undefined) return {};
  if (isJsonObject(value)) return value;
  if (!Array.isArray(value) || !value.every(isJsonObject)) return null;
  return Object.fromEntries(value.map((item, index) => [index + 1, item]));
}
