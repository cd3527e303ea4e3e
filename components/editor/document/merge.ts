import { isJsonObject, listOf, objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import { sameJson } from "./values";

type Part = Json | undefined;

/** The changes that two drafts made to `base`, together. Where both changed one value, `winner` has it. */
export function mergeDrafts(base: JsonObject, winner: JsonObject, other: JsonObject): JsonObject {
  const merged = objectOf(merge(base, winner, other));
  if (!Array.isArray(merged.nodes)) return merged;
  // A node that `other` removed stays if `winner` has connected it since.
  const present = new Set(merged.nodes.map((node) => objectOf(node).id));
  const connected = new Set(
    listOf(merged.edges).flatMap((edge) => [objectOf(edge).source, objectOf(edge).target]),
  );
  const needed = listOf(winner.nodes).filter((node) => {
    const { id } = objectOf(node);
    return connected.has(id) && !present.has(id);
  });
  return needed.length > 0 ? { ...merged, nodes: [...merged.nodes, ...needed] } : merged;
}

function merge(base: Part, winner: Part, other: Part): Part {
  if (other === base) return winner;
  if (winner === base) return other;
  if (isJsonObject(winner) && isJsonObject(other)) {
    const before = objectOf(base);
    const entries = keysOf(Object.keys(before), Object.keys(winner), Object.keys(other)).map(
      (key) => [key, merge(own(before, key), own(winner, key), own(other, key))] as const,
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
  }
  if (sameJson(winner, base)) return other;
  if (!Array.isArray(winner) || !Array.isArray(other)) return winner;
  return mergeLists(listOf(base), winner, other);
}

/** Items are matched by what names them, or else by their places if none came or went. */
function mergeLists(base: Json[], winner: Json[], other: Json[]): Json[] {
  const [before, won, lost] = [base, winner, other].map(byIdentity);
  if (before && won && lost) {
    return keysOf([...before.keys()], [...won.keys()], [...lost.keys()])
      .map((key) => merge(before.get(key), won.get(key), lost.get(key)))
      .filter((item) => item !== undefined);
  }
  const isAligned = winner.length === base.length && other.length === base.length;
  return isAligned ? winner.map((item, at) => merge(base[at], item, other[at]) ?? null) : winner;
}

function byIdentity(items: Json[]): Map<string, Json> | null {
  const found = new Map<string, Json>();
  for (const item of items) {
    const { id, name, source } = objectOf(item);
    const identity = id ?? name ?? (source !== undefined || !isJsonObject(item) ? item : undefined);
    if (identity !== undefined) found.set(JSON.stringify(identity), item);
  }
  return found.size === items.length ? found : null;
}

/** In the winner's order, unless it kept that of the base. */
function keysOf(base: string[], winner: string[], other: string[]): string[] {
  return [...new Set(sameJson(base, winner) ? [...other, ...winner] : [...winner, ...other])];
}
