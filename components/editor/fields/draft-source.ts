// Brings the parsers of JSON and YAML with it, so it is loaded on first use.
import { isMap, isNode, isScalar, isSeq, parseDocument, stringify } from "yaml";
import { messageOf, type Problem } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import { DEFAULT_LIMITS } from "@/lib/contract/limits";
import { asDocument, readDocument } from "@/lib/workflow/read-document";
import { faultAt, readJsonSource, type SourceFault } from "./json-source";
import { showJson } from "./readers";

export type SourceFormat = "json" | "yaml";

/** The server's limits may have been raised, and it checks them when the draft is saved. */
const NO_LIMITS = {
  ...DEFAULT_LIMITS,
  documentBytes: Infinity,
  documentNodes: Infinity,
  jsonDepth: Infinity,
};

export function writeSource(draft: JsonObject, format: SourceFormat): string {
  if (format === "json") return showJson(draft);
  return stringify(draft, { aliasDuplicateObjects: false, lineWidth: 0 });
}

export function readSource(
  text: string,
  format: SourceFormat,
): { value: JsonObject } | { fault: SourceFault } {
  try {
    if (format === "yaml") return { value: readDocument(text, NO_LIMITS) };
    const read = readJsonSource(text);
    return "fault" in read ? read : { value: asDocument(read.value, NO_LIMITS) };
  } catch (error) {
    const message = messageOf(error);
    const line = Number(/^Line (\d+)/.exec(message)?.[1] ?? 1);
    const offset = text.split("\n", line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    return { fault: { line, offset, message } };
  }
}

/** Puts each problem at the key that it names, or at the nearest one around it. JSON is YAML too. */
export function locateProblems(text: string, problems: readonly Problem[]): SourceFault[] {
  if (problems.length === 0) return [];
  const { contents } = parseDocument(text, { uniqueKeys: false });
  const nodes = childOf(contents, "nodes")?.value;
  const items = isSeq(nodes) ? nodes.items.filter(isMap) : [];
  const byId = new Map(items.map((item) => [item.get("id"), item]));
  return problems.map(({ node_id, path, message }) => {
    let value: unknown = (node_id !== null && byId.get(node_id)) || contents;
    let offset = offsetOf(value);
    for (const key of path.split(".")) {
      const child = childOf(value, key);
      if (!child) break;
      ({ value, offset } = child);
    }
    return faultAt(text, offset, message);
  });
}

function childOf(parent: unknown, key: string): { value: unknown; offset: number } | null {
  if (isSeq(parent)) {
    const value = parent.items[Number(key)];
    return value ? { value, offset: offsetOf(value) } : null;
  }
  if (!isMap(parent)) return null;
  const pair = parent.items.find((it) => isScalar(it.key) && String(it.key.value) === key);
  return pair ? { value: pair.value, offset: offsetOf(pair.key) } : null;
}

function offsetOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}
