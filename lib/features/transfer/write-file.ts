import { createHash } from "node:crypto";
import { parse, stringify } from "yaml";
import type { JsonObject } from "@/lib/core/json";
import { isTooWideToParse } from "@/lib/core/yaml-limits";
import type { FileFormat } from "./shapes";

/** No folding, so that a changed word changes one line. "no" is quoted for readers of YAML 1.1. */
const STYLE = { aliasDuplicateObjects: false, lineWidth: 0, compat: "yaml-1.1" } as const;

const ALL_QUOTED = { defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true } as const;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;

export function documentText(document: JsonObject, format: FileFormat): string {
  const json = `${JSON.stringify(document, null, 2)}\n`;
  // JSON is YAML too, and an import reads it however many values it has.
  if (format === "json" || isTooWideToParse(json)) return json;
  const text = stringify(document, STYLE);
  if (isTooWideToParse(text)) return json;
  return readsBack(text, document) ? text : stringify(document, { ...STYLE, ...ALL_QUOTED });
}

/** The library's readable styles lose a few texts, such as a key "<<" or lines of spaces alone. */
function readsBack(text: string, document: JsonObject): boolean {
  try {
    const read: unknown = parse(text, { merge: true, uniqueKeys: false, logLevel: "error" });
    return text.isWellFormed() && JSON.stringify(read) === JSON.stringify(document);
  } catch {
    return false;
  }
}

/** Safe on every system, and distinct for each slug even where case is ignored: no slug has a "+". */
export function fileName(slug: string, format: FileFormat): string {
  const isSafe =
    /^[a-z0-9_][a-z0-9_.-]*$/.test(slug) && !WINDOWS_DEVICE.test(slug) && !slug.endsWith(".schema");
  if (isSafe) return `${slug}.${format}`;
  const mark = createHash("sha256").update(slug).digest("hex").slice(0, 8);
  return `${slug.toLowerCase().replace(/^-|\./g, "_")}+${mark}.${format}`;
}
