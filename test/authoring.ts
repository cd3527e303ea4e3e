// What a scripted model does as the author.
import { call } from "./documents";

export const edit = (change: object) => call("edit_draft", change);

/** Turns a blank workflow into a capability. */
export const PARKING = {
  description: "Where visitors and staff can park.",
  nodes: [{ id: "answer", type: "set", config: { values: { summary: "Park on level 2." } } }],
  edges: [
    { source: "start", target: "answer" },
    { source: "answer", target: "end" },
  ],
};
