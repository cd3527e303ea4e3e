import { groupBy } from "../group-by";
import { isJsonObject, textOf, type Json } from "../json";
import { ERROR_BRANCH, type ScriptRead } from "../node-definition";
import { objectWith, originOf, takenFrom, TEXT, type Shape } from "../shape";
import { isUpstream, type GraphEdge, type GraphNode } from "./graph";
import { allows } from "./memory-keys";
import { gatesOf } from "./outlets";
import {
  fieldDeclaration,
  memoryDeclaration,
  nodeDeclaration,
  union,
  UNKNOWN,
  valueAt,
  variant,
  variantOfLiteral,
  variantOfSchema,
  type Field,
  type Possible,
  type Variant,
} from "./possible-values";
import type { ReadGraph } from "./read-graph";
import type { ReadNode } from "./read-nodes";
import { ifReadable, parseTemplate, TEAM_ROOT, type Expression, type Key } from "./reference";
import { topOf } from "./teams";

/** Workers may read one another's results in a circle, or in a chain too long for the stack. */
const MOST_NESTED = 100;

const FAILURE = objectWith({ error: objectWith({ code: TEXT, message: TEXT }) });

/** Works out what each root of a reference may hold, from the shapes that node kinds declare. */
export class WorkflowValues {
  private readonly known = new Map<string, Possible>();
  private readonly pending = new Set<string>();
  private readonly gates: Map<GraphEdge, string>;
  private readonly teams: Map<ReadNode, ReadNode[]>;
  private readonly start: ReadNode | undefined;

  constructor(private readonly graph: ReadGraph) {
    const nodes = [...graph.byId.values()];
    this.gates = gatesOf(graph.sorted);
    this.teams = groupBy(
      nodes.filter((node) => node.manager),
      topOf,
    );
    this.start = nodes.find((node) => node.definition.role === "start");
    // In this order each finds those before it done, so a long chain does not recurse.
    for (const node of graph.sorted) this.output(node);
  }

  /** Without a reader, `previous` and `team` are not known. */
  root(name: string, reader?: ReadNode): Possible {
    if (name === "previous" || (name === TEAM_ROOT && reader?.manager))
      return reader ? this.previous(reader) : [UNKNOWN];
    if (name === "run") return this.run();
    const node = name === "input" ? this.start : this.graph.byId.get(name);
    if (!node) return [UNKNOWN];
    const canFail = node.outgoing.some(({ branch }) => branch === ERROR_BRANCH);
    return canFail ? [...this.output(node), ...this.failure(node)] : this.output(node);
  }

  scriptRoot(name: ScriptRead["root"], reader: ReadNode): Possible {
    if (name !== "nodes") return this.root(name, reader);
    return this.once(`nodes of ${reader.id}`, () => {
      if (reader.position < 0) return [UNKNOWN];
      const upstream = this.graph.sorted.filter((node) => isUpstream(node, reader));
      return [byNodeId(upstream, ({ id }) => this.root(id))];
    });
  }

  expression(alternatives: Expression, reader: ReadNode): Possible {
    return union(
      alternatives.map((it) =>
        "literal" in it
          ? [variantOfLiteral(it.literal)]
          : valueAt(this.root(it.root, reader), it.path),
      ),
    );
  }

  private run(): Possible {
    return this.once("run", () => {
      const text = [variant("string")];
      const called = [...this.graph.byId.values()].filter(({ definition, typedConfig }) =>
        definition.takesCallback?.(typedConfig),
      );
      const parts = {
        id: text,
        started_at: text,
        url: text,
        callbacks: [byNodeId(called, () => text)],
      };
      const fields = Object.entries(parts).map(
        ([name, value]) => [name, { declaration: "run", value: () => value }] as const,
      );
      return [variant("object", { fields: new Map(fields) })];
    });
  }

  private once(key: string, find: () => Possible): Possible {
    const known = this.known.get(key);
    if (known) return known;
    if (this.pending.has(key) || this.pending.size > MOST_NESTED) return [UNKNOWN];
    this.pending.add(key);
    const found = find();
    this.pending.delete(key);
    // What reads nothing has a problem of its own, which its readers should not repeat.
    const value = found.length > 0 ? found : [UNKNOWN];
    this.known.set(key, value);
    return value;
  }

  private output(node: ReadNode): Possible {
    return this.once(`output of ${node.id}`, () => {
      const { definition, typedConfig } = node;
      const { script } = definition;
      const shape = script?.output(textOf(typedConfig[script.path]));
      return this.ofShape(shape ?? definition.output(typedConfig), node, []);
    });
  }

  private failure(node: ReadNode): Possible {
    return this.once(`failure of ${node.id}`, () => this.ofShape(FAILURE, node, ["failure", 0]));
  }

  private ofShape(shape: Shape, node: ReadNode, path: Key[]): Possible {
    const origin = originOf(shape);
    if (origin === "previous") return this.previous(node);
    if (origin && "template" in origin) return this.ofTemplate(origin.template, node, path);
    if (origin && "team" in origin)
      return origin.team === "memory" ? this.memory(node) : this.response(node);
    const declare = (key: Key): string => fieldDeclaration(node.id, [...path, key]);
    return [variantOfSchema(shape, declare, (it, key) => this.ofShape(it, node, [...path, key]))];
  }

  private ofTemplate(template: Json, node: ReadNode, path: Key[]): Possible {
    if (Array.isArray(template)) {
      const items = union(template.map((item) => this.ofTemplate(item, node, [...path, 0])));
      return [variant("array", { items })];
    }
    if (isJsonObject(template)) {
      const fields = Object.entries(template).map(([key, it]) => [
        key,
        takenFrom({ template: it }),
      ]);
      return this.ofShape(objectWith(Object.fromEntries(fields)), node, path);
    }
    if (typeof template !== "string") return [variantOfLiteral(template)];
    const parts = ifReadable(() => parseTemplate(template));
    const [only] = parts ?? [];
    if (parts && (parts.length > 1 || !Array.isArray(only))) return [variant("string")];
    const value = Array.isArray(only) ? this.expression(only, node) : [];
    return value.length > 0 ? value : [UNKNOWN];
  }

  /** One edge gives its output as it is. Several at once give theirs by node id. */
  private previous(node: ReadNode): Possible {
    return this.once(`previous of ${node.id}`, () => {
      if (node.manager) return this.assignment(node, node.manager);
      const byGate = groupBy(node.incoming, (edge) => this.gates.get(edge) ?? edge);
      const alone = [...byGate]
        .filter(([gate, edges]) => edges.length === 1 && (gate === "" || !byGate.has("")))
        .flatMap(([, edges]) => edges);
      const bySource = groupBy(node.incoming, ({ source }) => source);
      const delivered = (edges: GraphEdge[] = []): Possible =>
        union(edges.map((edge) => this.delivery(edge)));
      const together = byNodeId([...bySource.keys()], (it) => delivered(bySource.get(it)));
      return [...delivered(alone), ...(bySource.size > 1 ? [together] : [])];
    });
  }

  private delivery({ source, branch }: GraphEdge): Possible {
    const node = this.graph.byId.get(source.id);
    if (!node) return [UNKNOWN];
    return branch === ERROR_BRANCH ? this.failure(node) : this.output(node);
  }

  private assignment(worker: ReadNode, manager: ReadNode): Possible {
    const text = [variant("string")];
    const top = topOf(worker);
    const parts: Record<string, () => Possible> = {
      goal: () => (manager === top ? this.previous(top) : [...text, ...this.previous(top)]),
      task: () => text,
      memory: () => this.memory(top),
    };
    const fields = Object.entries(parts).map(
      ([name, value]) => [name, { declaration: TEAM_ROOT, value }] as const,
    );
    return [variant("object", { fields: new Map(fields) })];
  }

  /** All the teams under one top manager share a memory. */
  private memory(manager: ReadNode): Possible {
    return this.once(`memory of ${manager.id}`, () => {
      const top = topOf(manager);
      const byKey = groupBy(this.teams.get(top) ?? [], ({ access }) => access.key);
      const fields = new Map<string, Field>();
      for (const [key, workers] of byKey) {
        if (!allows(manager.access.read, key)) continue;
        const value = (): Possible => this.results(workers);
        fields.set(key, { declaration: memoryDeclaration(top.id, key), value });
      }
      return [variant("object", { fields })];
    });
  }

  private response(manager: ReadNode): Possible {
    const { result_from } = manager.typedConfig;
    const workers = (this.teams.get(topOf(manager)) ?? []).filter(
      (worker) => worker.manager === manager && (result_from ?? worker.id) === worker.id,
    );
    return workers.length > 0 ? this.results(workers) : [UNKNOWN];
  }

  /** A worker's result is the `response` of its output, or else all of it. */
  private results(workers: ReadNode[]): Possible {
    const outputs = workers.flatMap((worker) => this.output(worker));
    return union(outputs.map((it) => it.fields.get("response")?.value() ?? [it]));
  }
}

function byNodeId(nodes: GraphNode[], valueOf: (node: GraphNode) => Possible): Variant {
  const fields = nodes.map(
    (node) =>
      [node.id, { declaration: nodeDeclaration(node.id), value: () => valueOf(node) }] as const,
  );
  return variant("object", { fields: new Map(fields) });
}
