import { isJsonObject, objectOf, own, type Json } from "@/lib/core/json";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import { fieldNames, originOf, type Shape } from "@/lib/core/shape";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { childSchema } from "@/lib/core/workflow/input-schema";
import { parseTemplate, type Expression, type Reference } from "@/lib/core/workflow/reference";
import { publishedIn, type ProjectState } from "./project-state";

type Path = Reference["path"];

/** Past this, the answer is "it may". That bounds the cost, and ends a cycle of calls. */
const MOST_NODES_VISITED = 200;

/**
 * Follows one expression back through the documents, to tell whether it could find a value.
 * Every method says yes unless the documents rule it out.
 */
export class OutputSearch {
  /** The calls that it went through, outermost first. */
  readonly calls: { graph: Graph; node: GraphNode; target: string }[] = [];
  private visited = 0;

  constructor(private readonly state: ProjectState) {}

  mayFind(graph: Graph, reader: GraphNode, expression: Expression, below: Path = []): boolean {
    return expression.some((alternative) => {
      if ("literal" in alternative) return below.length === 0;
      const path = [...alternative.path, ...below];
      if (alternative.root === "previous") return this.inPrevious(graph, reader, path);
      const source = graph.byId.get(alternative.root);
      return !source || this.inOutput(graph, source, path);
    });
  }

  private inPrevious(graph: Graph, node: GraphNode, path: Path): boolean {
    const sources = [...new Set(node.incoming.map(({ source }) => source))];
    const [key, ...rest] = path;
    // Where several deliver, `previous` holds their outputs by id.
    const keyed = sources.length > 1 && sources.find(({ id }) => id === key);
    if (keyed && this.inOutput(graph, keyed, rest)) return true;
    return sources.length === 0 || sources.some((source) => this.inOutput(graph, source, path));
  }

  private inOutput(graph: Graph, node: GraphNode, path: Path): boolean {
    const [key] = path;
    this.visited += 1;
    if (key === undefined || node === graph.start || this.visited > MOST_NODES_VISITED) return true;
    if (key === "error" && node.outgoing.some(({ branch }) => branch === ERROR_BRANCH)) return true;

    return this.inShape(graph, node, node.definition.output(objectOf(node.config)), path, true);
  }

  /** Only the fields at the top of an output are taken to be all that it has. */
  private inShape(graph: Graph, node: GraphNode, shape: Shape, path: Path, isTop = false): boolean {
    const [key, ...rest] = path;
    if (key === undefined) return true;
    const origin = originOf(shape);
    if (origin === "previous") return this.inPrevious(graph, node, path);
    if (origin && "template" in origin) return this.inTemplate(graph, node, origin.template, path);
    if (origin) return "team" in origin || this.inCallee(graph, node, origin.workflow, path);
    const child = childSchema(shape, isTop ? String(key) : key);
    if (child) return this.inShape(graph, node, child, rest);
    return !isTop || (fieldNames(shape)?.includes(String(key)) ?? true);
  }

  private inCallee(graph: Graph, node: GraphNode, target: string, path: Path): boolean {
    this.calls.push({ graph, node, target });
    const callee = publishedIn(this.state, target)?.graph;
    return !callee || callee.nodes.some((end) => end.endsRun && this.inOutput(callee, end, path));
  }

  private inTemplate(graph: Graph, node: GraphNode, template: Json, path: Path): boolean {
    const [key, ...rest] = path;
    if (key === undefined) return true;
    if (typeof template === "string") {
      const [only, other] = parseTemplate(template);
      return Array.isArray(only) && other === undefined && this.mayFind(graph, node, only, path);
    }
    const item = Array.isArray(template) && typeof key === "number" ? template[key] : undefined;
    const child = isJsonObject(template) ? own(template, String(key)) : item;
    return child !== undefined && this.inTemplate(graph, node, child, rest);
  }
}
