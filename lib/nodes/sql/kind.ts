import { textOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { arrayOf, INTEGER, OBJECT, objectWith } from "@/lib/core/shape";
import { firstLine } from "../card-text";
import { looksLikeRead } from "./tokens";

export const DATABASE_TYPES = ["postgres", "mysql"] as const;

export const kind: NodeKind = {
  label: "SQL",
  summary: "Queries a PostgreSQL, MySQL or MariaDB database.",
  look: { icon: "database", tint: "teal" },
  palette: { group: "Data and tools", place: 3.1 },
  idBase: "sql",
  initialConfig: { credential: "", query: "" },
  summarize: ({ query }) => firstLine(textOf(query).replace(/\s+/g, " ")) || "No query yet",
  pure: false,
  call: { writes: ({ query }) => !looksLikeRead(textOf(query)) },
  templates: ["query"],
  links: [{ path: "credential", kind: "credential" }],
  output: () => objectWith({ rows: arrayOf(OBJECT), row_count: INTEGER }),
};
