import { isJsonObject, type Json } from "@/lib/core/json";
import { derivedId } from "@/lib/platform/ids";

/** What is stored of a call's fingerprint. The order of an object's keys makes no difference. */
export function hashFingerprint(parts: unknown[]): string {
  const sorted = (_key: string, value: Json): Json =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;
  return derivedId(JSON.stringify(parts, sorted));
}

/** Where in a project a call was made. */
export function placeOf(workflowId: string, nodeId: string): string {
  return derivedId(workflowId, nodeId);
}
