import { isJsonObject, type Json } from "@/lib/core/json";
import { parseStructure } from "@/lib/core/json-text";

/** A piece of text, and where it stands in a larger value. */
export interface Passage {
  location: string;
  text: string;
  /** It is the name of a field, and not its value. */
  isKey?: boolean;
}

/** Every key and plain value, in order. It keeps its own stack, so any depth will do. */
export function* passagesOf(whole: Json): Generator<Passage> {
  const stack: [location: string, value: Json, key?: string][] = [["", whole]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [location, value, key] = next;
    if (key) yield { location, text: key, isKey: true };
    if (Array.isArray(value)) {
      for (let index = value.length - 1; index >= 0; index--)
        stack.push([`${location}[${index}]`, value[index] ?? null]);
    } else if (isJsonObject(value)) {
      for (const [name, item] of Object.entries(value).reverse())
        stack.push([location ? `${location}.${name}` : name, item, name]);
    } else {
      yield { location, text: typeof value === "number" ? spelt(value) : String(value) };
    }
  }
}

function spelt(value: number): string {
  const text = String(value);
  if (!text.includes("e")) return text;
  return value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 21 });
}

/** Text that holds JSON is read as JSON, or `[1,234]` would be one number and `\n5` an id. */
export function parsed(text: string): Json {
  // Parsing would round a longer number.
  return /[:,[]\s?-?\d{16}/.test(text) ? text : (parseStructure(text) ?? text);
}
