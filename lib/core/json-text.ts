import { RequestError } from "./errors";
import type { Json } from "./json";

/** Whether a number, as it was written, would come out as another once it is read. */
export function isInexact(written: string): boolean {
  const value = Number(written);
  return !Number.isFinite(value) || (/^-?[1-9]\d{15,}$/.test(written) && String(value) !== written);
}

/** Replaces each number of a JSON text that cannot be held exactly, such as a 20-digit id. */
export function replaceInexactNumbers(json: string, replace: (written: string) => string): string {
  if (!/\d{16}|\d[eE]\+?\d{3}/.test(json)) return json;
  let inQuotes = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inQuotes = !inQuotes;
    return !inQuotes && /^[-\d]/.test(token) && isInexact(token) ? replace(token) : token;
  });
}

export function inexactNumber(written: string): string {
  return `${written.slice(0, 40)} cannot be kept as a number. Put quotes around it.`;
}

/** `JSON.parse` for what a caller sent. It refuses a number that would silently change. */
export function parseExactly(json: string): Json {
  const value = JSON.parse(json) as Json;
  replaceInexactNumbers(json, (written) => {
    throw new RequestError(422, "inexact_number", inexactNumber(written));
  });
  return value;
}
