import type { NodeKind } from "./node-definition";

/** The one step of a run that drafts a change. No palette offers it, and no draft may hold it. */
export const AUTHOR_TYPE = "author";

export const AUTHOR_KIND: NodeKind = {
  label: "Author",
  summary: "Edits a copy of a draft as a builder describes.",
  look: { icon: "bot", tint: "plum" },
  palette: { group: "Agents", place: 0 },
  idBase: AUTHOR_TYPE,
  summarize: () => "Drafts a change",
  pure: false,
  agent: "answers",
  output: () => ({}),
};
