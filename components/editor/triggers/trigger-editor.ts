import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Json, JsonObject } from "@/lib/core/json";
import type { TriggerView } from "@/lib/features/triggers/views";

export interface TriggerFieldsProps {
  entry: JsonObject;
  /** Messages by the path within the trigger. */
  errors: ReadonlyMap<string, string>;
  set: (key: string, value: Json | undefined) => void;
}

/** How the editor shows a type of trigger. Its entry is as it was typed. */
export interface TriggerEditor {
  Icon: LucideIcon;
  /** The keys of a new one, beside its id and type. */
  initial?(): JsonObject;
  summarize(entry: JsonObject, view: TriggerView | undefined): string;
  Fields: ComponentType<TriggerFieldsProps>;
  /** The keys whose problems `Fields` shows. */
  keys: string[];
}
