import { asText } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { ANY, objectWith, takenFrom } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Wait",
  summary: "Pauses for a while, until a time, or for a callback.",
  look: { icon: "hourglass", tint: "warning" },
  palette: { group: "Flow", place: 5.5 },
  idBase: "wait",
  initialConfig: { seconds: 60 },
  summarize: ({ callback, until, seconds = null }) => {
    if (callback) return "For a callback";
    if (until) return `Until ${firstLine(until)}`;
    return seconds === null ? "No time yet" : `${firstLine(asText(seconds))} seconds`;
  },
  pure: false,
  call: { writes: () => false },
  takesCallback: ({ callback }) => callback === true,
  templates: ["seconds", "until"],
  output: ({ callback }) => (callback ? objectWith({ body: ANY }) : takenFrom("previous")),
};
