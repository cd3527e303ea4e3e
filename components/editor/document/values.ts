import type { Json, JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";

export function sameJson(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** A copy with the key set, or without it when the value is undefined. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));
}

/** An empty list or object says nothing, and stays out of the document. */
export function unlessEmpty(value: Json[] | JsonObject): Json | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** `base`, or else the first of `base_2`, `base_3`… that is not taken. */
export function freeName(base: string, taken: Iterable<string>, separator = "_"): string {
  const names = new Set(taken);
  let name = base;
  for (let count = 2; names.has(name); count++) name = `${base}${separator}${count}`;
  return name;
}

export type ValueKind = "text" | "number" | "boolean" | "json";

export function valueKind(value: Json | undefined): ValueKind {
  if (value === undefined || typeof value === "string") return "text";
  if (typeof value === "number") return "number";
  return typeof value === "boolean" ? "boolean" : "json";
}

export function readNumber(text: string): number | null {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim());
  return isNumber && Number.isFinite(Number(text)) ? Number(text) : null;
}

/** The nearest value of another kind. */
export function convertValue(value: Json | undefined, kind: ValueKind): Json {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  if (kind === "text") return text;
  if (kind === "number") return readNumber(text) ?? 0;
  if (kind === "boolean") return text.trim() === "true";
  const parsed = text.trim() === "" ? {} : tryJson(text);
  return parsed === undefined ? text : parsed;
}
