import { own, textOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { ANY, arrayOf, INTEGER, objectWith, TEXT } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const OPERATION_LABELS = {
  get: "Get",
  set: "Set",
  delete: "Delete",
  filter_new: "Keep what is new",
};

const OUTPUTS = {
  get: objectWith({ value: ANY, found: { type: "boolean" } }),
  set: objectWith({ key: TEXT, value: ANY }),
  delete: objectWith({ key: TEXT }),
  filter_new: objectWith({ items: arrayOf(ANY), count: INTEGER }),
};

export const kind: NodeKind = {
  label: "Store",
  summary: "Keeps a value between runs, or passes only the items that are new.",
  look: { icon: "archive", tint: "teal" },
  palette: { group: "Data and tools", place: 10 },
  idBase: "store",
  initialConfig: { operation: "get", key: "" },
  summarize: ({ operation, key }) =>
    key ? `${own(OPERATION_LABELS, textOf(operation)) ?? "Key"}: ${firstLine(key)}` : "No key yet",
  pure: false,
  // A test gets an empty store that keeps nothing, so it needs no stub.
  call: { writes: () => false },
  templates: ["key", "value", "default"],
  references: ["items"],
  output: ({ operation }) => own(OUTPUTS, textOf(operation)) ?? ANY,
};
