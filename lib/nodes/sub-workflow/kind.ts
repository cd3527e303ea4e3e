import { textOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { objectWith, takenFrom, TEXT } from "@/lib/core/shape";
import { keyList } from "../card-text";

export const kind: NodeKind = {
  label: "Sub-workflow",
  summary: "Runs another workflow and gives its output.",
  look: { icon: "workflow", tint: "info" },
  palette: { group: "Flow", place: 4 },
  idBase: "sub-workflow",
  initialConfig: { workflow_id: "" },
  summarize: ({ workflow_id, input, wait }) => {
    if (!workflow_id) return "No workflow yet";
    const given = keyList(input);
    return `${wait === false ? "Starts" : "Runs"} a workflow${given && ` with ${given}`}`;
  },
  pure: false,
  templates: ["input"],
  links: [
    {
      path: "workflow_id",
      kind: "workflow",
      runs: true,
      sends: ({ input = {} }) => takenFrom({ template: input }),
    },
  ],
  output: ({ workflow_id, wait }) =>
    wait === false
      ? objectWith({ execution_id: TEXT })
      : takenFrom({ workflow: textOf(workflow_id) }),
};
