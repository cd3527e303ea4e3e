// A server may put anything anywhere, so what is not of the expected kind counts as empty.
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";

export function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

/** Far above any real count, and low enough for an integer column. */
const MOST_TOKENS = 1e9;

export function tokensIn(value: Json | undefined): number {
  return typeof value === "number" && value > 0 ? Math.min(Math.round(value), MOST_TOKENS) : 0;
}
