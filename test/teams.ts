// Short ways to write a Supervisor, and to script its model.
import type { TestNode } from "./documents";
import type { Answer, Script } from "./model-server";

export function supervisor(id: string, managed_nodes: string[], config = {}): TestNode {
  return { id, type: "supervisor", config: { managed_nodes, ...config } };
}

/** Start, the first of these nodes, and End. The others have no edges. */
export function team(nodes: TestNode[], more = {}): object {
  const top = nodes[0]?.id;
  return {
    name: "Team",
    nodes: [{ id: "start", type: "start" }, ...nodes, { id: "end", type: "end" }],
    edges: [
      { source: "start", target: top },
      { source: top, target: "end" },
    ],
    ...more,
  };
}

export function decision(next_node: string, task = "Work."): Answer {
  return { text: JSON.stringify({ next_node, reasoning: "Because.", task }) };
}

/** A model that makes these decisions in turn, whoever asks, and is done after them. */
export function picks(...targets: (string | Answer)[]): Script {
  return () => {
    const next = targets.shift() ?? "__done__";
    return typeof next === "string" ? decision(next) : next;
  };
}
