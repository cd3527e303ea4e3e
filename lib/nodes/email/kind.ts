import type { NodeKind } from "@/lib/core/node-definition";
import { arrayOf, objectWith, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Email",
  summary: "Sends a mail, with attachments if you like.",
  look: { icon: "mail", tint: "info" },
  palette: { group: "Data and tools", place: 3.2 },
  idBase: "email",
  initialConfig: { credential: "", to: "", subject: "" },
  summarize: ({ subject }) => firstLine(subject) || "No subject yet",
  pure: false,
  call: { writes: () => true },
  templates: ["from", "to", "cc", "bcc", "reply_to", "in_reply_to", "subject", "body"],
  references: ["attachments.*"],
  links: [{ path: "credential", kind: "credential" }],
  output: () => objectWith({ message_id: TEXT, accepted: arrayOf(TEXT), rejected: arrayOf(TEXT) }),
};
