import type { Json, JsonObject } from "@/lib/core/json";
import type { Ending, NodeResult } from "@/lib/core/node-context";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { RunError } from "@/lib/core/run";
import type { Graph, GraphEdge, GraphNode } from "@/lib/core/workflow/graph";
import type { StepOutcome } from "../records/step-record";

/** What a node is given when its turn comes. */
export interface NodeInput {
  previous: Json;
  /** Then the Start schema tells which of its fields were merely left out. */
  previousIsInput: boolean;
  /** Of the nodes that it refers to, those that ran. */
  outputs: JsonObject;
  /** What the step that runs it adds to the roots of its references. */
  roots?: JsonObject;
}

export interface Visitor {
  run(node: GraphNode, input: NodeInput): Promise<StepOutcome>;
  skip(node: GraphNode): void;
}

export function hasErrorEdge({ outgoing }: GraphNode): boolean {
  return outgoing.some((edge) => edge.branch === ERROR_BRANCH);
}

/** What a failed node hands on. Null if it has no edge to take it. */
export function errorBranchOf(node: GraphNode, { code, message }: RunError): NodeResult | null {
  return hasErrorEdge(node) ? { output: { error: { code, message } }, branch: ERROR_BRANCH } : null;
}

/**
 * Runs each node once all of its incoming edges have delivered or been skipped. What a node is
 * given depends on the graph and on outputs, never on timing. Returns at the first failure that
 * no error branch takes.
 */
export function walkGraph(graph: Graph, input: JsonObject, visitor: Visitor): Promise<Ending> {
  const results = new Map<GraphNode, NodeResult>();
  const awaited = new Map(graph.nodes.map((node) => [node, node.incoming.length]));
  let unsettled = graph.nodes.length;
  let failed = false;

  const delivered = ({ source, branch }: GraphEdge): boolean =>
    results.has(source) && (results.get(source)?.branch ?? null) === branch;

  function inputOf(node: GraphNode): NodeInput {
    const outputsOf = (nodes: (GraphNode | undefined)[]): [string, Json][] =>
      nodes.flatMap((it) =>
        it && results.has(it) ? [[it.id, results.get(it)?.output ?? null]] : [],
      );
    const deliveries = outputsOf(node.incoming.filter(delivered).map((edge) => edge.source));
    const [first] = deliveries;
    let previous: Json = input;
    if (first) previous = deliveries.length === 1 ? first[1] : Object.fromEntries(deliveries);
    const outputs = Object.fromEntries(outputsOf([...node.reads].map((id) => graph.byId.get(id))));
    return { previous, previousIsInput: previous === input, outputs };
  }

  return new Promise((resolve, reject) => {
    function begin(node: GraphNode): void {
      visitor
        .run(node, inputOf(node))
        .then((outcome) => {
          if (failed) return;
          if (!("error" in outcome)) return goOn(node, outcome);
          const handled = errorBranchOf(node, outcome.error);
          if (handled) return goOn(node, handled);
          failed = true;
          resolve({ status: "failed", output: null, error: outcome.error });
        })
        .catch((error: unknown) => {
          failed = true;
          reject(error);
        });
    }

    function goOn(finished: GraphNode, result: NodeResult): void {
      results.set(finished, result);
      // The list grows while it is walked: a skipped node settles at once.
      const settled = [finished];
      for (const { outgoing } of settled) {
        unsettled -= 1;
        for (const { target } of outgoing) {
          const left = (awaited.get(target) ?? 0) - 1;
          awaited.set(target, left);
          if (left > 0) continue;
          if (target.incoming.some(delivered)) begin(target);
          else {
            visitor.skip(target);
            settled.push(target);
          }
        }
      }
      if (unsettled === 0) resolve(endingOf(graph, results));
    }

    begin(graph.start);
  });
}

function endingOf(graph: Graph, results: Map<GraphNode, NodeResult>): Ending {
  const ends = graph.nodes.filter(
    (node) => node.endsRun && results.has(node) && results.get(node)?.branch !== ERROR_BRANCH,
  );
  const [end] = ends;
  if (end && ends.length === 1)
    return { status: "succeeded", output: results.get(end)?.output ?? null, error: null };
  const error = end
    ? {
        code: "several_ends_reached",
        message: `The run reached more than one End (${ends.map((it) => it.id).join(", ")}). Join the branches before one End.`,
      }
    : {
        code: "no_end_reached",
        message: "The run reached no End: the branch that it took leads to none.",
      };
  return { status: "failed", output: null, error: { ...error, node_id: null } };
}
