import type { Problem } from "../errors";
import { objectOf } from "../json";
import { ERROR_BRANCH } from "../node-definition";
import { findCycle, type GraphNode } from "./graph";

function problem(code: string, message: string, node?: GraphNode): Problem {
  return { code, message, node_id: node?.id ?? null, path: node ? "" : "nodes" };
}

export function roleProblems(nodes: GraphNode[]): Problem[] {
  const problems: Problem[] = [];
  const starts = nodes.filter((node) => node.definition.role === "start");
  const ends = nodes.filter((node) => node.definition.role === "end");
  if (starts.length === 0) problems.push(problem("start_missing", "Add a Start node."));
  if (ends.length === 0 && !nodes.some((node) => node.endsRun))
    problems.push(problem("end_missing", "Add an End node."));
  for (const extra of starts.slice(1)) {
    problems.push(problem("several_starts", "A workflow has one Start. Remove this one.", extra));
  }
  for (const start of starts.filter((node) => node.incoming.length > 0)) {
    problems.push(problem("edge_into_start", "No edge may lead into Start.", start));
  }
  for (const end of ends.filter((node) => node.outgoing.length > 0)) {
    problems.push(
      problem("edge_from_end", `No edge may leave ${end.endsRun ? "an End" : "a Fail"}.`, end),
    );
  }
  for (const node of nodes) {
    if (node.incoming.length > 0 || node.definition.role === "start") continue;
    const message = `Nothing leads to "${node.id}". Connect it, or remove it.`;
    problems.push(problem("unreachable", message, node));
  }
  return problems;
}

export function cycleProblems(nodes: GraphNode[]): Problem[] {
  const cycle = findCycle(new Set(nodes.filter((node) => node.position < 0)));
  const [first] = cycle;
  if (!first) return [];
  const round = [...cycle, first].map((node) => node.id).join(" → ");
  return [problem("cycle", `The edges go round in a circle: ${round}.`, first)];
}

export function branchProblems(node: GraphNode): Problem[] {
  if (node.config === undefined) return [];
  const branches = new Set(node.definition.branches?.(objectOf(node.config)));
  return node.outgoing.flatMap(({ branch, target }) => {
    if (branch === ERROR_BRANCH && !node.definition.role) return [];
    if (branch === null ? branches.size === 0 : branches.has(branch)) return [];
    const edge = `The edge from "${node.id}" to "${target.id}"`;
    const choices = branches.size > 0 ? `It has: ${[...branches].join(", ")}.` : "It has none.";
    return branch === null
      ? [problem("branch_missing", `${edge} must name a branch of the node. ${choices}`, node)]
      : [
          problem(
            "unknown_branch",
            `${edge} names no branch of the node: "${branch}". ${choices}`,
            node,
          ),
        ];
  });
}
