import { TRIGGER_TYPES, type TriggerType } from "@/lib/core/trigger-types";
import type { TriggerEditor } from "./trigger-editor";

const modules = import.meta.glob<{ editor: TriggerEditor }>("./*-fields.tsx", { eager: true });

/** An entry of a type that is not known is shown as a webhook, so that it can be mended. */
export function knownType(type: unknown): TriggerType {
  return TRIGGER_TYPES.find((it) => it === type) ?? "webhook";
}

export function editorOf(type: unknown): TriggerEditor {
  const found = modules[`./${knownType(type)}-fields.tsx`];
  if (!found) throw new Error(`The trigger type "${knownType(type)}" has no fields.`);
  return found.editor;
}
