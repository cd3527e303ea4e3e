import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { referencesIn, TEAM_ROOT } from "@/lib/core/workflow/reference";
import { passesPrevious, roleOf } from "../document/node-facts";
import { managersOf, readableKeys } from "../document/teams";
import { sourceReferences } from "../document/upstream-references";

type Path = string[];

const CONSOLE = ["log", "warn", "error"].map((name) => ["console", name]);
const USER = ["id", "name", "email", "attributes", "groups"].map((name) => ["user", name]);

/** What a Code node can read one step past `path`, as far as the document tells. */
export function keysInCode(document: WorkflowDocument, nodeId: string, path: Path): string[] {
  const outputs = outputPaths(document, nodeId);
  const known = [
    ...under("input", outputs.get("input") ?? []),
    ...under("previous", previousPaths(document, nodeId, outputs)),
    ...under(
      "nodes",
      [...outputs].flatMap(([id, paths]) =>
        id === "input" || id === TEAM_ROOT ? [] : under(id, paths),
      ),
    ),
    ...CONSOLE,
    ...USER,
  ];
  const further = known.filter((it) => path.every((key, index) => it[index] === key));
  return [...new Set(further.flatMap((it) => it[path.length] ?? []))];
}

function under(root: string, paths: Path[]): Path[] {
  return [[root], ...paths.map((path) => [root, ...path])];
}

function outputPaths(document: WorkflowDocument, nodeId: string): Map<string, Path[]> {
  const outputs = new Map<string, Path[]>();
  for (const { root, references } of sourceReferences(document, nodeId)) {
    // A node's id may not be valid yet, so its place is taken by one that is.
    const parsed = references.flatMap(({ text }) =>
      referencesIn(`_${text.slice(root.length)}`, true),
    );
    outputs.set(
      root,
      parsed.map(({ path }) => path.map(String)),
    );
  }
  const start = document.nodes.find((node) => roleOf(node) === "start");
  return start ? outputs.set(start.id, outputs.get("input") ?? []) : outputs;
}

function previousPaths(
  document: WorkflowDocument,
  nodeId: string,
  outputs: Map<string, Path[]>,
): Path[] {
  if (managersOf(document).has(nodeId)) {
    const memory = readableKeys(document, nodeId).map((key) => [key]);
    return [["goal"], ["task"], ...under("memory", memory)];
  }
  // A Set grows while it is walked, and ends the walk on a cycle.
  const chain = new Set([nodeId]);
  for (const id of chain) {
    const sources = (document.edges ?? []).flatMap((it) => (it.target === id ? it.source : []));
    if (new Set(sources).size > 1) return sources.flatMap((it) => under(it, outputs.get(it) ?? []));
    const source = document.nodes.find((node) => node.id === sources[0]);
    if (!source) break;
    if (!passesPrevious(source)) return outputs.get(source.id) ?? [];
    chain.add(source.id);
  }
  return [];
}
