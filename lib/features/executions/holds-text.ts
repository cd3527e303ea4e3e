import type { Bind } from "./selection";

const LOOKS_LIKE_JSON = /[:,[\]{}]|".+"/;
const PUNCTUATION = /\s*([:,[\]{}])\s*/;
/** Within a stored text, a line break or a tab is an escape. */
const ANY_SPACING = String.raw`(?:\s|\\+[nrt])*`;

/**
 * SQL: one of the JSON columns holds the text, in any case. They are compared as they are stored,
 * since parsing them would fail on a NUL.
 */
export function holdsText(columns: string[], text: string, bind: Bind): string {
  const isJson = LOOKS_LIKE_JSON.test(text);
  const wanted = `lower(${bind(isJson ? jsonPattern(text) : asStored(text))})`;
  const tests = columns
    .map((column) => `lower(${column}::text)`)
    .map((stored) => (isJson ? `${stored} ~ ${wanted}` : `strpos(${stored}, ${wanted}) > 0`));
  return `(${tests.join(" OR ")})`;
}

function asStored(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** Matches a piece of JSON however it is spaced, and also inside a text, where it is escaped once more. */
function jsonPattern(text: string): string {
  const pieces = text.split(PUNCTUATION).filter(Boolean);
  return pieces
    .map((piece) => asStored(piece).replace(/\\+"?|[$()*+.?[\]^{|}]/g, patternOf))
    .join(ANY_SPACING);
}

function patternOf(special: string): string {
  if (special.endsWith('"')) return String.raw`\\*"`;
  return special.startsWith("\\") ? String.raw`\\+` : `\\${special}`;
}
