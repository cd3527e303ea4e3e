import type { NodeKind } from "@/lib/core/node-definition";
import { ANY } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Fail",
  summary: "Ends the run as failed, with your message.",
  look: { icon: "octagon-x", tint: "danger" },
  palette: { group: "Flow", place: 7 },
  idBase: "fail",
  initialConfig: { message: "This request cannot be carried out." },
  summarize: ({ message }) => firstLine(message) || "No message yet",
  form: [
    { name: "message", label: "Message", hint: "Whoever ran the workflow reads it as written." },
  ],
  role: "end",
  alwaysFails: true,
  pure: true,
  templates: ["message"],
  output: () => ANY,
};
