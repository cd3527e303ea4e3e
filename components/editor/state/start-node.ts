import type { JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { callerSchemaOf } from "../document/bindings";
import { roleOf } from "../document/node-facts";
import type { EditorState } from "./store";

export function startOf({ document }: EditorState): DocumentNode | undefined {
  return document.nodes.find((node) => roleOf(node) === "start");
}

export function startSchema(state: EditorState): JsonObject | null {
  const start = startOf(state);
  return start ? callerSchemaOf(configOf(start)) : null;
}
