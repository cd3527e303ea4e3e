import type { NodeKind } from "@/lib/core/node-definition";
import { objectWith, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Add Document",
  summary: "Adds a file or a text to a collection, or replaces the document at its path.",
  look: { icon: "book-plus", tint: "teal" },
  palette: { group: "Data and tools", place: 13 },
  idBase: "add-document",
  initialConfig: { collection: "" },
  summarize: ({ collection, path, source }) =>
    collection ? firstLine(path) || firstLine(source) || "No document yet" : "No collection yet",
  pure: false,
  call: { writes: () => true },
  references: ["source"],
  templates: ["path", "text", "url", "groups.*"],
  links: [{ path: "collection", kind: "collection" }],
  output: () => objectWith({ document_id: TEXT, path: TEXT, change: TEXT, status: TEXT }),
};
