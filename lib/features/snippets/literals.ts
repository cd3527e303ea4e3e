// A value as source text in each language. Whatever it holds stays data.
import type { Json } from "@/lib/core/json";

/** Terminals act on control characters as they are pasted, and direction marks disguise code. */
export function jsonText(value: Json, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function javaScriptValue(value: Json): string {
  // In a literal, only a computed `__proto__` is an ordinary key.
  return jsonText(value, 2).replace(/^( *)"__proto__":/gm, '$1["__proto__"]:');
}

export function pythonValue(value: Json): string {
  const words: Record<string, string> = { true: "True", false: "False", null: "None" };
  // Each value ends its own line, where a text would have its closing quote.
  return jsonText(value, 4).replace(/\b(true|false|null)(?=,?$)/gm, (word) => words[word] ?? word);
}
