import { createHash } from "node:crypto";

/** A UUID (version 8) that is always the same for the same parts, so a second write changes nothing. */
export function derivedId(...parts: (string | number)[]): string {
  const hex = createHash("sha256").update(JSON.stringify(parts)).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}

/** The id of something that belongs to one try of a step, counted from 1. */
export function idWithinTry(stepId: string, tryNumber: number, kind: string, key: string): string {
  return derivedId(stepId, tryNumber === 1 ? kind : `${kind} ${tryNumber}`, key);
}
