import type { JsonObject } from "@/lib/core/json";

export interface TriggerFieldsProps {
  entry: JsonObject;
  /** Messages by the path within the trigger. */
  errors: ReadonlyMap<string, string>;
  set: (key: string, value: string | undefined) => void;
}
