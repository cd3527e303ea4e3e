import type { ErrorObject } from "ajv";
import { isJsonObject, type Json } from "../json";
import { isLongNumber } from "../json-text";

/**
 * A long number is held as text, and yet fits a numeric field. Given the errors that a schema found
 * in a value, this copies the value with `change` applied to each long number in such a field.
 */
export function mapLongNumbers(
  value: Json,
  errors: ErrorObject[],
  change: (written: string) => Json,
): Json {
  if (!holdsLongNumber(value)) return value;
  const numeric = errors.filter(
    ({ keyword, params }) => keyword === "type" && /number|integer/.test(String(params.type)),
  );
  const pointers = new Set(numeric.map(({ instancePath }) => instancePath));

  function visit(item: Json, pointer: string): Json {
    if (Array.isArray(item)) return item.map((child, index) => visit(child, `${pointer}/${index}`));
    if (isJsonObject(item)) {
      const entries = Object.entries(item).map(([key, child]) => {
        const escaped = key.replaceAll("~", "~0").replaceAll("/", "~1");
        return [key, visit(child, `${pointer}/${escaped}`)];
      });
      return Object.fromEntries(entries) as Json;
    }
    if (typeof item !== "string" || !pointers.has(pointer)) return item;
    return isLongNumber(item) && Number.isFinite(Number(item)) ? change(item) : item;
  }

  return pointers.size > 0 ? visit(value, "") : value;
}

/** Far quicker than the copy, which a long list of wrong values would otherwise pay for. */
function holdsLongNumber(value: Json): boolean {
  if (typeof value === "string") return isLongNumber(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsLongNumber);
}
