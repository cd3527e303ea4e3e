import type { Json, JsonObject } from "@/lib/core/json";

export interface TestSectionProps {
  /** The test's place in the document. */
  path: string;
  test: JsonObject;
  set: (key: string, value: Json | undefined) => void;
}

/** An empty list or object says nothing, and stays out of the document. */
export function unlessEmpty(value: Json[] | JsonObject): Json | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
