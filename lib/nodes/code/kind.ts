import type { NodeKind } from "@/lib/core/node-definition";
import { ANY } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Code",
  summary: "Runs JavaScript in a sandbox.",
  look: { icon: "code", tint: "teal" },
  palette: { group: "Data and tools", place: 2 },
  idBase: "code",
  initialConfig: { code: "return { result: previous };\n" },
  summarize: ({ code }) => firstLine(code).replace(/^\/\/\s*/, "") || "No code yet",
  pure: false,
  output: () => ANY,
};
