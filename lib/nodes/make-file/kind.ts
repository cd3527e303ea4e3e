import type { NodeKind } from "@/lib/core/node-definition";
import { FILE, objectWith } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Make File",
  summary: "Turns rows into a CSV file or a workbook, or text into a file.",
  look: { icon: "file-plus", tint: "teal" },
  palette: { group: "Data and tools", place: 11 },
  idBase: "make-file",
  initialConfig: { file_name: "report.xlsx", content: "" },
  summarize: ({ file_name }) => firstLine(file_name) || "No name yet",
  pure: false,
  templates: ["file_name", "content"],
  output: () => objectWith({ file: FILE }),
};
