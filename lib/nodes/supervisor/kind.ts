import { listOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { arrayOf, OBJECT, objectWith, takenFrom } from "@/lib/core/shape";

export const kind: NodeKind = {
  label: "Supervisor",
  summary: "Lets a model hand work to a team of nodes, one at a time, until the goal is met.",
  look: { icon: "network", tint: "accent" },
  palette: { group: "Agents", place: 3 },
  idBase: "supervisor",
  summarize: ({ managed_nodes }) => {
    const size = listOf(managed_nodes).length;
    return size > 0 ? `Manages ${size} ${size === 1 ? "node" : "nodes"}` : "No team yet";
  },
  pure: false,
  agent: "routes",
  mayEndRun: true,
  manages: "managed_nodes",
  nodeIds: ["result_from"],
  sharesAgent: true,
  templates: ["instructions"],
  links: [{ path: "llm_config_id", kind: "connection" }],
  output: () =>
    objectWith({
      response: takenFrom({ team: "result" }),
      memory: takenFrom({ team: "memory" }),
      decisions: arrayOf(OBJECT),
    }),
};
