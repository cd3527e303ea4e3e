// What a run did, as far as a repeat of it must do the same: not what a model, the clock or a live service decided.
import { isJsonObject, objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import { referenceFields, textFields } from "@/lib/core/workflow/config-fields";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { readableReferences } from "@/lib/core/workflow/reference";
import { MAX_TEST_ENTRIES, type OutputRule } from "@/lib/core/workflow/tests";
import type { Snapshot } from "@/lib/projects/snapshots";
import type { RecordedStubs } from "./recorded-stubs";
import type { MadeCall, TreeRun } from "./run-tree";

const VARYING_ROOTS = ["run", "trigger"];
const VARYING_CODE = /\b(?:Date\.now|Date\(\s*\)|new Date\b(?!\s*\()|random|crypto|performance)/;

export interface Expected {
  output: OutputRule[];
  steps: Record<string, JsonObject>;
  /** Null if a repeat may send others. */
  argumentsOf: (call: MadeCall) => JsonObject | null;
}

export function recordedExpectations(
  tree: [TreeRun, ...TreeRun[]],
  graph: Graph,
  snapshots: Map<string, Snapshot>,
  stubs: RecordedStubs,
): Expected {
  const [run] = tree;
  const varying = varyingNodes(graph, stubs, varyingCallers(tree, snapshots, stubs));
  const ran = run.steps.filter(({ status }) => status !== "skipped");
  const steps = ran.flatMap(({ nodeId, input, source }) => {
    const node = graph.byId.get(nodeId);
    if (!node || !stubs.nodes.has(nodeId)) return [];
    const isKnown = node.definition.call && source !== "reused" && !readsAny(node, varying);
    return [[nodeId, isKnown ? sentBy(node, objectOf(input)) : {}] as const];
  });
  const ending = ran
    .flatMap(({ nodeId }) => graph.byId.get(nodeId) ?? [])
    .find(({ definition }) => definition.role === "end");
  const nodeOfStep = new Map(ran.map(({ id, nodeId }) => [id, graph.byId.get(nodeId)]));
  return {
    output: ending && run.status === "succeeded" ? outputRules(ending, run.output, varying) : [],
    steps: Object.fromEntries(steps),
    argumentsOf: (call) => {
      const node = nodeOfStep.get(call.stepId ?? "");
      const isPlain = node && !node.definition.agent && !node.definition.traits?.length;
      return isPlain && !readsAny(node, varying) ? call.arguments : null;
    },
  };
}

/** Headers hold keys, and an address from a variable differs between projects. */
function sentBy(node: GraphNode, { headers: _headers, url, ...rest }: JsonObject): JsonObject {
  return url === undefined || rootsOf(node).includes("vars") ? rest : { url, ...rest };
}

function outputRules(ending: GraphNode, output: Json, varying: Set<string>): OutputRule[] {
  function rules(template: Json, value: Json, path: string): OutputRule[] {
    const roots = textFields([template], "*").flatMap(({ text }) => rootsIn(text, false));
    const isSteady = !roots.some((root) => varies(root, ending, varying));
    const whole = [{ left: path || "$", op: "eq", right: value } as const];
    if (isSteady && path !== "") return whole;
    const fields = Object.entries(objectOf(value));
    if (isSteady && (fields.length === 0 || fields.length > MAX_TEST_ENTRIES)) return whole;
    if (!isSteady && !isJsonObject(template)) return [];
    return fields.flatMap(([key, item]) =>
      rules(own(objectOf(template), key) ?? null, item, pathTo(path, key)),
    );
  }
  const template = objectOf(ending.config).output ?? "{{ previous }}";
  return rules(template, output, "").slice(0, MAX_TEST_ENTRIES);
}

function pathTo(path: string, key: string): string {
  if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** The ids of the nodes whose output may differ in a repeat, and the roots that do. */
function varyingNodes(graph: Graph, stubs: RecordedStubs, callers: Set<string>): Set<string> {
  const varying = new Set(VARYING_ROOTS);
  for (const node of graph.nodes) {
    if (stubs.nodes.has(node.id)) continue;
    if (variesByItself(node) || callers.has(node.id) || readsAny(node, varying))
      varying.add(node.id);
  }
  return varying;
}

/** The ids of the top run's nodes that call, unstubbed, something whose output may differ. */
function varyingCallers(
  tree: [TreeRun, ...TreeRun[]],
  snapshots: Map<string, Snapshot>,
  { calls }: RecordedStubs,
): Set<string> {
  const roots = new Set(VARYING_ROOTS);
  const unsteady = new Set(
    [...snapshots.values()].filter(({ graph }) =>
      graph?.nodes.some((node) => variesByItself(node) || readsAny(node, roots)),
    ),
  );
  const above = new Set<string | null>();
  for (const { id, workflowId, snapshotId, status, parentId, parentStepId } of tree.toReversed()) {
    if (calls.has(workflowId)) continue;
    const snapshot = snapshots.get(snapshotId);
    if (above.has(id) || status !== "succeeded" || !snapshot || unsteady.has(snapshot))
      above.add(parentId).add(parentStepId);
  }
  return new Set(tree[0].steps.filter(({ id }) => above.has(id)).map(({ nodeId }) => nodeId));
}

function variesByItself({ definition, config }: GraphNode): boolean {
  const { agent, call, script, traits } = definition;
  const code = script ? textFields(config as Json, script.path) : [];
  return (
    Boolean(agent ?? call ?? traits?.length) ||
    (definition.detaches?.(config) ?? false) ||
    code.some(({ text }) => VARYING_CODE.test(text))
  );
}

function readsAny(node: GraphNode, varying: Set<string>): boolean {
  const { script, onlyRoutes } = node.definition;
  const roots = [...rootsOf(node), ...node.reads, ...(script || onlyRoutes ? ["previous"] : [])];
  return roots.some((root) => varies(root, node, varying));
}

function varies(root: string, { incoming }: GraphNode, varying: Set<string>): boolean {
  return root === "previous"
    ? incoming.some(({ source }) => varying.has(source.id))
    : varying.has(root);
}

function rootsOf({ config, definition }: GraphNode): string[] {
  const fields = referenceFields(config as Json, definition);
  return fields.flatMap(({ text, bare }) => rootsIn(text, bare));
}

function rootsIn(text: string, bare: boolean): string[] {
  return readableReferences(text, bare).map(({ root }) => root);
}
