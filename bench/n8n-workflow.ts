import { randomUUID } from "node:crypto";
import { placeOf } from "./pages/grid";

const TRIGGER = { type: "n8n-nodes-base.manualTrigger", typeVersion: 1, parameters: {} };
const LAST = { type: "n8n-nodes-base.noOp", typeVersion: 1, parameters: {} };
const SET = {
  type: "n8n-nodes-base.set",
  typeVersion: 3.4,
  parameters: {
    options: {},
    assignments: {
      assignments: ["asked", "message"].map((name) => ({
        id: name,
        name,
        type: "string",
        value: "={{ $json.message }}",
      })),
    },
  },
};

/** The shape of `grid`, in n8n's format. */
export function n8nGrid(size: number): object {
  const nodes = [TRIGGER, ...Array<object>(size - 2).fill(SET), LAST].map((kind, index) => {
    const { x, y } = placeOf(index);
    return { ...kind, id: randomUUID(), name: `s${index}`, position: [x, y] };
  });
  const connections = nodes
    .slice(1)
    .map(({ name }, index) => [`s${index}`, { main: [[{ node: name, type: "main", index: 0 }]] }]);
  return {
    name: `Grid of ${size}`,
    nodes,
    connections: Object.fromEntries(connections),
    settings: { executionOrder: "v1" },
  };
}
