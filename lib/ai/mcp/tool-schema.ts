// A server's schemas come in any dialect and state of repair. What we cannot check, the server does.
import type { Warning } from "@/lib/core/errors";
import { cutText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { compileSchema } from "@/lib/core/workflow/compile-schema";
import { fileAsId, mapSchema, propertiesOf, typesOf } from "@/lib/core/workflow/input-schema";
import { mapLongNumbers } from "@/lib/core/workflow/long-numbers";
import { compilePattern } from "@/lib/core/workflow/pattern";
import { inputSchemaFault, validateInput } from "@/lib/core/workflow/validate-input";
import { markNumber } from "@/lib/platform/egress/bare-numbers";

const LONGEST_SCHEMA = 50_000;
/** Model servers refuse these at the top of a tool's parameters. */
const NOT_AT_THE_TOP = ["anyOf", "oneOf", "allOf", "not", "enum", "const"];
const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

export interface CheckedArguments {
  arguments: JsonObject;
  schema: JsonObject;
}

/** What a model is shown. For a schema that cannot be used, its fields by name, and the `fault`. */
export function parametersOf(schema: JsonObject): { parameters: JsonObject; fault: string | null } {
  const fault = faultOf(schema);
  if (fault) return { parameters: outlineOf(schema), fault };
  const shown = mapSchema(schema, forModel);
  const choices = [shown.anyOf, shown.oneOf, shown.allOf].flat().filter(isJsonObject);
  const fields = [...choices, shown].flatMap((part) => Object.entries(propertiesOf(part)));
  const parameters = { ...without(shown, NOT_AT_THE_TOP), type: "object" };
  return { parameters: { ...parameters, properties: Object.fromEntries(fields) }, fault };
}

/** Arguments that fit go as they are. Otherwise a null in an optional field means that it was left out. */
export function checkArguments(
  schema: JsonObject,
  given: JsonObject,
  tool: string,
): CheckedArguments | Warning {
  if (faultOf(schema)) return { arguments: given, schema };
  const checkable = mapSchema(schema, forChecking);
  if (fits(checkable, given)) return { arguments: given, schema };
  const checked = validateInput(checkable, given);
  if (checked.ok) return { arguments: checked.value, schema };
  const faults = cutText(checked.problems.map(({ message }) => message).join(" "), 2000);
  return { code: "invalid_arguments", message: `The arguments do not fit "${tool}": ${faults}` };
}

/** The arguments with each long number in a numeric field marked, so that it is sent as a number. */
export function withMarkedNumbers({ schema, arguments: given }: CheckedArguments): JsonObject {
  if (faultOf(schema)) return given;
  const validate = compileSchema(mapSchema(schema, forChecking));
  if (validate(given)) return given;
  return mapLongNumbers(given, validate.errors ?? [], markNumber) as JsonObject;
}

function fits(schema: JsonObject, value: Json): boolean {
  try {
    return compileSchema(schema)(value);
  } catch {
    return false;
  }
}

function faultOf(schema: JsonObject): string | null {
  if (JSON.stringify(schema).length > LONGEST_SCHEMA)
    return `it is longer than ${LONGEST_SCHEMA} characters`;
  return inputSchemaFault(mapSchema(schema, forChecking));
}

function forChecking(part: JsonObject): JsonObject {
  const plain = without(withNumericBounds(part), [
    "$schema",
    "$async",
    ...(isCheckable(part.pattern) ? [] : ["pattern"]),
  ]);
  // The validator knows tuples by their older spelling.
  const { prefixItems, items = true } = plain;
  return prefixItems
    ? { ...without(plain, ["prefixItems"]), items: prefixItems, additionalItems: items }
    : plain;
}

/** Some model servers refuse a whole request for a pattern without anchors, or a list without `items`. */
function forModel(part: JsonObject): JsonObject {
  const keepsPattern = isCheckable(part.pattern) && /^\^.*\$$/s.test(part.pattern);
  const plain = without(fileAsId(withNumericBounds(part)), [
    "$schema",
    ...(keepsPattern ? [] : ["pattern"]),
  ]);
  const lacksItems = typesOf(plain).includes("array") && !isJsonObject(plain.items);
  return lacksItems ? { ...plain, items: {} } : plain;
}

/** The bounds of a 64-bit integer are long numbers, and so were read as text. */
function withNumericBounds(part: JsonObject): JsonObject {
  const bounds = BOUNDS.filter((key) => typeof part[key] === "string");
  return { ...part, ...Object.fromEntries(bounds.map((key) => [key, Number(part[key])])) };
}

export function isCheckable(pattern: Json | undefined): pattern is string {
  if (typeof pattern !== "string") return false;
  try {
    compilePattern(pattern);
    return true;
  } catch {
    return false;
  }
}

function outlineOf(schema: JsonObject): JsonObject {
  const fields = Object.entries(propertiesOf(schema)).map(([name, field]) => {
    const description = isJsonObject(field) ? field.description : null;
    return [
      name,
      typeof description === "string" ? { description: cutText(description, 300) } : {},
    ];
  });
  return { type: "object", properties: Object.fromEntries(fields.slice(0, 100)) };
}

function without(part: JsonObject, keywords: string[]): JsonObject {
  return Object.fromEntries(Object.entries(part).filter(([key]) => !keywords.includes(key)));
}
