import { objectOf, renameKey } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { objectWith, takenFrom } from "@/lib/core/shape";
import { keyList } from "../card-text";

export const kind: NodeKind = {
  label: "Set",
  summary: "Builds values from text and references.",
  look: { icon: "braces", tint: "teal" },
  palette: { group: "Data and tools", place: 1 },
  idBase: "set",
  summarize: ({ values }) => keyList(values) || "No values yet",
  pure: true,
  templates: ["values"],
  output: ({ values }) => {
    const fields = Object.entries(objectOf(values));
    return objectWith(
      Object.fromEntries(fields.map(([key, template]) => [key, takenFrom({ template })])),
    );
  },
  renameOutput: (config, [key], to) => ({
    ...config,
    values: renameKey(objectOf(config.values), String(key), to),
  }),
};
