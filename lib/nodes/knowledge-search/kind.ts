import type { NodeKind } from "@/lib/core/node-definition";
import { arrayOf, INTEGER, objectWith, TEXT, TEXT_OR_NULL } from "@/lib/core/shape";
import { firstLine } from "../card-text";

const PASSAGE = objectWith({
  n: INTEGER,
  document_id: TEXT,
  path: TEXT,
  url: TEXT_OR_NULL,
  position: INTEGER,
  page: { type: ["integer", "null"] },
  heading: TEXT_OR_NULL,
  text: TEXT,
  scanned: { type: "boolean" },
  score: { type: "number" },
});

export const kind: NodeKind = {
  label: "Knowledge",
  summary: "Finds the passages of your documents that best fit a query.",
  look: { icon: "book-open", tint: "teal" },
  palette: { group: "Data and tools", place: 12 },
  idBase: "search",
  initialConfig: { query: "" },
  summarize: ({ query }) => firstLine(query) || "No query yet",
  pure: false,
  templates: ["query"],
  links: [{ path: "collections", kind: "collection" }],
  output: () => objectWith({ passages: arrayOf(PASSAGE) }),
};
