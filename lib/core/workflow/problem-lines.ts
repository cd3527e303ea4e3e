import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLMap } from "yaml";
import type { Problem } from "../errors";
import { isTooWideToParse } from "../yaml-limits";
import { CONFIG_KEYS } from "./config-keys";
import { withoutWrapping } from "./read-document";

interface Place {
  value: unknown;
  offset: number;
}

/** Gives the line of the key that a problem names, or of the nearest one around it. JSON is YAML too. */
export function lineFinder(text: string): (problem: Problem) => number {
  if (isTooWideToParse(text)) return () => 1;
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(withoutWrapping(text), { lineCounter, uniqueKeys: false });
  const keysOf = new Map<YAMLMap, Map<string, Place>>();

  function childOf(parent: unknown, key: string): Place | undefined {
    if (isSeq(parent)) return key in parent.items ? placeOf(parent.items[Number(key)]) : undefined;
    if (!isMap(parent)) return undefined;
    if (!keysOf.has(parent)) keysOf.set(parent, indexKeys(parent));
    return keysOf.get(parent)?.get(key);
  }

  const nodes = childOf(contents, "nodes")?.value;
  const items = isSeq(nodes) ? nodes.items.filter(isMap) : [];
  const byId = new Map(items.map((item) => [item.get("id"), item]));

  return ({ node_id, path }) => {
    let place = placeOf((node_id !== null && byId.get(node_id)) || contents);
    for (const key of path.split(".")) {
      const spellings = key === "config" ? CONFIG_KEYS : [key];
      const child = spellings.map((it) => childOf(place.value, it)).find(Boolean);
      if (!child) break;
      place = child;
    }
    return lineCounter.linePos(place.offset).line || 1;
  };
}

function indexKeys(map: YAMLMap): Map<string, Place> {
  return new Map(
    map.items.flatMap(({ key, value }) =>
      isScalar(key) ? [[String(key.value), { value, offset: placeOf(key).offset }]] : [],
    ),
  );
}

function placeOf(value: unknown): Place {
  return { value, offset: (isNode(value) && value.range?.[0]) || 0 };
}
