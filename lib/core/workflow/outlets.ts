// What the edges alone tell of which nodes run together.
import { groupBy } from "../group-by";
import type { Problem } from "../errors";
import { objectOf } from "../json";
import { ERROR_BRANCH } from "../node-definition";
import type { GraphEdge, GraphNode } from "./graph";

/** The branches of which a node takes exactly one. Null is the way out of a node that has none. */
function outletsOf({ definition, config, outgoing }: GraphNode): (string | null)[] {
  const branches = definition.branches?.(objectOf(config)) ?? [null];
  const canFail = outgoing.some(({ branch }) => branch === ERROR_BRANCH);
  return canFail ? [...branches, ERROR_BRANCH] : branches;
}

/** Edges that share a gate deliver in the same runs. The empty gate is open in every run. */
export function gatesOf(sorted: GraphNode[]): Map<GraphEdge, string> {
  const gates = new Map<GraphEdge, string>();
  for (const node of sorted) {
    const before = new Set(node.incoming.map((edge) => gates.get(edge)));
    const [shared = ""] = before;
    const own = before.has("") ? "" : before.size > 1 ? node.id : shared;
    const chooses = outletsOf(node).length > 1;
    for (const edge of node.outgoing) gates.set(edge, chooses ? `${node.id}:${edge.branch}` : own);
  }
  return gates;
}

/** Sets of Ends, with one bit for each by its position. */
interface Ends {
  possible: bigint;
  /** A run that does not fail reaches one of these. Empty if it may reach none. */
  certain: bigint;
}

const NO_ENDS: Ends = { possible: 0n, certain: 0n };

/** Finds the first place from which a run is bound for one End and can reach another as well. */
export function severalEndsProblems(sorted: GraphNode[]): Problem[] {
  const endsFrom = new Map<GraphNode, Ends>();
  const firstOf = (ends: bigint): string | undefined =>
    sorted.find(({ position }) => (ends >> BigInt(position)) & 1n)?.id;

  for (const node of sorted.toReversed()) {
    const edges = groupBy(node.outgoing, ({ branch }) => branch);
    const outlets: Ends[] = [];
    for (const branch of outletsOf(node)) {
      const ways = (edges.get(branch) ?? []).map(({ target }) => endsFrom.get(target) ?? NO_ENDS);
      const self = 1n << BigInt(node.position);
      if (node.endsRun && branch !== ERROR_BRANCH) ways.push({ possible: self, certain: self });
      const possible = ways.reduce((all, way) => all | way.possible, 0n);
      const clash = ways.find(({ certain }) => certain !== 0n && certain !== possible);
      if (clash) {
        const from = branch === null ? `"${node.id}"` : `The branch "${branch}" of "${node.id}"`;
        const message = `${from} leads to both "${firstOf(clash.certain)}" and "${firstOf(possible ^ clash.certain)}", and a run fails if it reaches two Ends. Join the ways before one End.`;
        return [{ code: "several_ends", message, node_id: node.id, path: "" }];
      }
      outlets.push({ possible, certain: ways.some(({ certain }) => certain) ? possible : 0n });
    }
    const possible = outlets.reduce((all, outlet) => all | outlet.possible, 0n);
    endsFrom.set(node, { possible, certain: outlets.every((it) => it.certain) ? possible : 0n });
  }
  return [];
}
