import { textOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { takenFrom } from "@/lib/core/shape";
import { firstLine, keyList } from "../card-text";

export const kind: NodeKind = {
  label: "End",
  summary: "Finishes the run and gives its output.",
  look: { icon: "flag", tint: "neutral" },
  palette: { group: "Flow", place: 6 },
  idBase: "end",
  summarize: ({ output }) => {
    if (output === undefined) return "The previous output";
    return keyList(output) || firstLine(textOf(output) || JSON.stringify(output));
  },
  role: "end",
  pure: true,
  templates: ["output"],
  output: ({ output = null }) => takenFrom(output === null ? "previous" : { template: output }),
};
