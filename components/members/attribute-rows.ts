import type { Json, JsonObject } from "@/lib/core/json";
import { parseValue } from "@/lib/projects/variables-schema";

export interface AttributeRow {
  id: number;
  name: string;
  text: string;
  format: "text" | "json";
}

export interface RowProblem {
  id: number;
  field: "name" | "text";
  message: string;
}

export function toRows(attributes: Record<string, unknown>): AttributeRow[] {
  return Object.entries(attributes).map(([name, value], id) =>
    typeof value === "string"
      ? { id, name, text: value, format: "text" }
      : { id, name, text: JSON.stringify(value), format: "json" },
  );
}

/** Rows that were left blank are dropped. */
export function readRows(
  rows: AttributeRow[],
): { attributes: JsonObject; problem?: never } | { problem: RowProblem } {
  const values = new Map<string, Json>();
  for (const { id, name: typed, text, format } of rows) {
    const name = typed.trim();
    if (!name && !text) continue;
    if (!name) return { problem: { id, field: "name", message: "Give this value a name." } };
    if (values.has(name)) {
      return { problem: { id, field: "name", message: `“${name}” is here twice.` } };
    }
    try {
      values.set(name, format === "text" ? text : parseValue(text));
    } catch {
      const message = 'This is not JSON that can be kept exactly, such as 25, true or ["a", "b"].';
      return { problem: { id, field: "text", message } };
    }
  }
  return { attributes: Object.fromEntries(values) };
}
