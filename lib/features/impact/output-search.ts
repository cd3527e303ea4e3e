import { isJsonObject, own, type Json } from "@/lib/core/json";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { parseTemplate, type Expression, type Reference } from "@/lib/core/workflow/reference";
import type { EndConfig } from "@/lib/nodes/end/definition";
import type { ForEachConfig } from "@/lib/nodes/for-each/definition";
import type { SetConfig } from "@/lib/nodes/set/definition";
import type { SubWorkflowConfig } from "@/lib/nodes/sub-workflow/definition";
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
    const [key, index, ...rest] = path;
    this.visited += 1;
    if (key === undefined || node === graph.start || this.visited > MOST_NODES_VISITED) return true;
    if (key === "error" && node.outgoing.some(({ branch }) => branch === ERROR_BRANCH)) return true;

    if (node.type === "end") {
      const { output = null } = node.config as EndConfig;
      if (output === null) return this.inPrevious(graph, node, path);
      return this.inTemplate(graph, node, output, path);
    }
    if (node.type === "set")
      return this.inTemplate(graph, node, (node.config as SetConfig).values, path);
    if (node.type === "sub_workflow" && (node.config as SubWorkflowConfig).wait)
      return this.inCallee(graph, node, path);
    if (node.type === "for_each" && key === "results" && typeof index === "number")
      return this.inCallee(graph, node, rest);

    const fields = node.definition.outputs?.(node.config);
    if (fields === "previous") return this.inPrevious(graph, node, path);
    return !fields || fields.includes(String(key));
  }

  private inCallee(graph: Graph, node: GraphNode, path: Path): boolean {
    const { workflow_id: target } = node.config as SubWorkflowConfig | ForEachConfig;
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
