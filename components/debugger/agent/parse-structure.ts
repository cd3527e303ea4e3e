import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";

/** The object or list that a text is. Null for prose, and for JSON that was cut short. */
export function parseStructure(text: string): Json {
  if (!/^\s*[[{]/.test(text)) return null;
  try {
    return parseExactly(text);
  } catch {
    return null;
  }
}
