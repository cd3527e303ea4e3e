// Brings a parser of JSON with it, so it is loaded on first use.
import { jsonLanguage } from "@codemirror/lang-json";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";

export interface SourceFault {
  /** From 1. */
  line: number;
  offset: number;
  message: string;
}

export function faultAt(text: string, offset: number, message: string): SourceFault {
  const line = text.slice(0, offset).split("\n").length;
  return { line, offset, message: `Line ${line}: ${message}` };
}

export function readJsonSource(text: string): { value: Json } | { fault: SourceFault } {
  try {
    return { value: parseExactly(text) };
  } catch {
    const offset = firstErrorIn(text);
    const found = /\S.{0,23}/.exec(text.slice(offset))?.[0];
    const place = found ? `at ${found}` : "because it ends too early";
    return { fault: faultAt(text, offset, `this is not valid JSON ${place}`) };
  }
}

/** Browsers do not all say where `JSON.parse` gave up. */
function firstErrorIn(text: string): number {
  const cursor = jsonLanguage.parser.parse(text).cursor();
  while (!cursor.type.isError) if (!cursor.next()) return text.length;
  return cursor.from + Math.max(text.slice(cursor.from).search(/\S/), 0);
}
