// The one reader of JSON that comes from outside. A number that a double would change, such as a
// 19-digit id, is a "long number": it is kept as the text that it was written in.
import type { Json } from "./json";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
export const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const COLON = /\s*:/y;
/** A double keeps any number of this many digits, and is written out in full by two more. */
const SAFE_DIGITS = 15;
const FULL_DIGITS = 17;
const LONGEST_NUMBER = 64;
/** Only a number with many digits or a large exponent can be a long one. */
const CANDIDATE = /-?\d(?:[\d.]{15,}|[\d.]*(?=e[+-]?\d{3}))(?:e[+-]?\d+)?/gi;

/** Throws a `SyntaxError`, as `JSON.parse` does. */
export function parseExactly(json: string): Json {
  const quoted = quoteLongNumbers(json);
  try {
    return JSON.parse(quoted) as Json;
  } catch (error) {
    // The quotes have moved the fault, which is to be named where it was written.
    if (quoted !== json) JSON.parse(json);
    throw error;
  }
}

/** Undefined for a text that is not JSON. */
export function tryJson(text: string): Json | undefined {
  try {
    return parseExactly(text);
  } catch {
    return undefined;
  }
}

/** The object or list that a text is. Null for prose, and for JSON that was cut short. */
export function parseStructure(text: string): Json {
  return /^\s*[[{]/.test(text) ? (tryJson(text) ?? null) : null;
}

/** Puts quotes around each long number of a JSON text, with `prefix` inside them. Broken JSON stays broken. */
export function quoteLongNumbers(json: string, prefix = ""): string {
  if (!json.match(CANDIDATE)?.some(isLongNumber)) return json;
  let inQuotes = false;
  let read = 0;
  return json.replace(CANDIDATE, (written: string, start: number) => {
    for (; read < start; read++) {
      if (json[read] === "\\") read++;
      else if (json[read] === '"') inQuotes = !inQuotes;
    }
    COLON.lastIndex = start + written.length;
    const isValue = !inQuotes && JSON_NUMBER.test(written) && !COLON.test(json);
    return isValue && isLongNumber(written) ? `"${prefix}${written}"` : written;
  });
}

/** The number that was typed into a form. Any other text, and a long number, stays text. */
export function exactNumber(text: string): number | string {
  const written = text.trim();
  if (!DECIMAL.test(written)) return text;
  return isLongNumber(written) ? written : Number(written);
}

export function isLongNumber(written: string): boolean {
  if (!DECIMAL.test(written)) return false;
  const value = Number(written);
  if (written.length > LONGEST_NUMBER || !Number.isFinite(value)) return true;
  const shown = String(value);
  if (shown === written && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return false;
  const digits = significantDigits(written);
  if (/^-?\d+$/.test(written) && !Number.isSafeInteger(value))
    return shown !== written || digits.length > SAFE_DIGITS;
  // C and PHP write the double 0.1 as 0.10000000000000001.
  return [shown, value.toPrecision(FULL_DIGITS)].every((it) => significantDigits(it) !== digits);
}

function significantDigits(written: string): string {
  return written.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}
