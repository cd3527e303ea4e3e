import { isJsonObject, type Json, type JsonObject } from "./json";

/**
 * The JSON Schema of a value, as far as it is known before a run. `{}` may be anything. An output
 * that lists `properties` has no others. A part that is worked out from something else has an
 * `Origin` in place of its keywords.
 */
export type Shape = JsonObject;

/** The node's `previous`, a template with its references filled in, the output of a workflow, or what its team gives. */
export type Origin =
  "previous" | { template: Json } | { workflow: string } | { team: "memory" | "result" };

const ORIGIN = "x-origin";

export const ANY: Shape = {};
export const TEXT: Shape = { type: "string" };
export const INTEGER: Shape = { type: "integer" };
export const OBJECT: Shape = { type: "object" };
export const FILE: Shape = { type: "file" };
export const TEXT_OR_NULL: Shape = { type: ["string", "null"] };

export function objectWith(properties: Record<string, Json>): Shape {
  return { type: "object", properties, required: Object.keys(properties) };
}

export function arrayOf(items: Shape): Shape {
  return { type: "array", items };
}

export function takenFrom(origin: Origin): Shape {
  return { [ORIGIN]: origin };
}

export function originOf(shape: Shape): Origin | null {
  const origin = shape[ORIGIN];
  return origin === "previous" || isJsonObject(origin) ? (origin as Origin) : null;
}

/** Null if they are not known. */
export function fieldNames({ properties }: Shape): string[] | null {
  return isJsonObject(properties) ? Object.keys(properties) : null;
}
