import { isJsonObject, own, type Json, type JsonObject } from "../json";
import { memoized } from "../memoized";
import { propertiesOf } from "./input-schema";

/**
 * The schema as it is walked beside a value, for defaults and left-out fields. Each local `$ref`,
 * and each choice between one schema and null, is looked through. It may be circular.
 */
export const outlineOf = memoized((root: JsonObject): JsonObject => {
  const made = new Map<JsonObject, JsonObject>();

  function outline(schema: JsonObject): JsonObject {
    const known = made.get(schema);
    if (known) return known;
    const copy = lookThrough(schema, root);
    made.set(schema, copy);
    const inner = (value: Json): Json => (isJsonObject(value) ? outline(value) : value);
    const properties = Object.entries(propertiesOf(copy));
    copy.properties = Object.fromEntries(properties.map(([name, field]) => [name, inner(field)]));
    if (copy.items) copy.items = inner(copy.items);
    return copy;
  }

  return outline(root);
});

function lookThrough(schema: JsonObject, root: JsonObject): JsonObject {
  let merged = { ...schema };
  const seen = new Set([schema]);
  for (let next = standsFor(schema, root); next && !seen.has(next); next = standsFor(next, root)) {
    seen.add(next);
    merged = { ...next, ...merged };
  }
  return merged;
}

/** What its `$ref` points to, if that is within `root`. */
export function referredSchema(schema: JsonObject, root: JsonObject): JsonObject | undefined {
  if (typeof schema.$ref !== "string" || !/^#(\/|$)/.test(schema.$ref)) return undefined;
  let target: Json | undefined = root;
  for (const key of pointerKeys(schema.$ref))
    target = isJsonObject(target) ? own(target, key) : undefined;
  return isJsonObject(target) ? target : undefined;
}

function standsFor(schema: JsonObject, root: JsonObject): JsonObject | undefined {
  const referred = referredSchema(schema, root);
  if (referred) return referred;
  const choices = [schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []].flat();
  const real = choices.filter(isJsonObject).filter((choice) => choice.type !== "null");
  return real.length === 1 ? real[0] : undefined;
}

export function pointerKeys(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}
