import type { Json } from "@/lib/core/json";

/** The object or list that a text is. Null for prose, and for JSON that was cut short. */
export function parseStructure(text: string): Json {
  if (!/^\s*[[{]/.test(text)) return null;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return null;
  }
}
