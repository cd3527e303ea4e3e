import type { JsonObject } from "../json";

/** The smallest workflow that runs: it gives back its input. */
export function blankWorkflow(name: string, description: string): JsonObject {
  return {
    format: 1,
    name,
    description,
    nodes: [
      { id: "start", type: "start", config: {} },
      { id: "end", type: "end", config: {} },
    ],
    edges: [{ source: "start", target: "end" }],
  };
}
