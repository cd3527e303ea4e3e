import { listOf, objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { ERROR_BRANCH, type NodeKind } from "@/lib/core/node-definition";
import { takenFrom } from "@/lib/core/shape";
import { firstLine } from "../card-text";

export const ELSE_BRANCH = "else";
export const RESERVED_BRANCHES = [ELSE_BRANCH, ERROR_BRANCH];
export const NEW_RULE: JsonObject = { left: "", op: "eq", right: "" };

export const kind: NodeKind = {
  label: "Condition",
  summary: "Takes the branch of the first case that is true.",
  look: { icon: "split", tint: "warning" },
  palette: { group: "Flow", place: 2 },
  idBase: "condition",
  initialConfig: { cases: [{ id: "case_1", rules: [NEW_RULE] }] },
  summarize: ({ cases }) => {
    const rules = listOf(cases).flatMap((it) => listOf(objectOf(it).rules));
    const subjects = new Set(rules.map((rule) => textOf(objectOf(rule).left)).filter(Boolean));
    return firstLine([...subjects].join(", ")) || "No rules yet";
  },
  pure: true,
  onlyRoutes: true,
  references: ["cases.*.rules.*.left"],
  templates: ["cases.*.rules.*.right"],
  output: () => takenFrom("previous"),
  branches: ({ cases }) => [...listOf(cases).map((it) => textOf(objectOf(it).id)), ELSE_BRANCH],
};
