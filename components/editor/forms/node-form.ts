import type { Json, JsonObject } from "@/lib/core/json";

export interface NodeFormProps {
  nodeId: string;
  /** As it was typed: any key may hold anything. */
  config: JsonObject;
  /** What the node's definition fills in for a key that is left out. */
  defaults: JsonObject;
  /** Sets one key of the config, or with undefined removes it. */
  set: (key: string, value: Json | undefined) => void;
}
