import { canonicalJson } from "@/lib/core/json";
import { derivedId } from "@/lib/platform/ids";

/** What is stored of a call's fingerprint. The order of an object's keys makes no difference. */
export function hashFingerprint(parts: unknown[]): string {
  return derivedId(canonicalJson(parts));
}

/** Where in a project a call was made. */
export function placeOf(workflowId: string, nodeId: string): string {
  return derivedId(workflowId, nodeId);
}
