import { textOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { ANY, arrayOf, INTEGER, objectWith, takenFrom, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "For Each",
  summary: "Runs another workflow once for each item of a list.",
  look: { icon: "repeat", tint: "info" },
  palette: { group: "Flow", place: 3 },
  idBase: "for-each",
  initialConfig: { source: "", workflow_id: "" },
  summarize: ({ source }) => firstLine(source) || "No list yet",
  pure: false,
  references: ["source"],
  templates: ["input"],
  ownRoots: { path: "input", names: ["item", "index"] },
  links: [
    {
      path: "workflow_id",
      kind: "workflow",
      runs: true,
      sends: ({ input, item_field }) => {
        if (input) return takenFrom({ template: input });
        return item_field ? objectWith({ [textOf(item_field)]: ANY }) : ANY;
      },
    },
  ],
  output: ({ workflow_id }) =>
    objectWith({
      results: arrayOf(takenFrom({ workflow: textOf(workflow_id) })),
      errors: arrayOf(objectWith({ index: INTEGER, code: TEXT, message: TEXT })),
    }),
};
