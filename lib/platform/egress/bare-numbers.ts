// A long number is held as text. Where it has to leave as a JSON number, it carries a mark until
// the body has been written. Node 20 lacks `JSON.rawJSON`, which would do the same.
import { randomUUID } from "node:crypto";
import { JSON_NUMBER } from "@/lib/core/json-text";

export const NUMBER_MARK = randomUUID();

const MARKED = new RegExp(`"${NUMBER_MARK}([\\d.eE+-]+)"`, "g");

export function markNumber(written: string): string {
  return JSON_NUMBER.test(written) ? NUMBER_MARK + written : written;
}

/** Takes the quotes and the mark off each marked number of a JSON text. */
export function withBareNumbers(json: string): string {
  return json.replace(MARKED, "$1");
}
