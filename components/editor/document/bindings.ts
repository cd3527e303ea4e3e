import { objectOf, type JsonObject } from "@/lib/core/json";
import { propertiesOf, withoutFields } from "@/lib/core/workflow/input-schema";
import { inputSchemaOf } from "@/lib/nodes/start/kind";

// A store's selector must give the same object for the same state.
const callerSchemas = new WeakMap<JsonObject, JsonObject>();

/** Start's schema without its bound fields. */
export function callerSchemaOf(startConfig: JsonObject): JsonObject {
  const bound = Object.keys(objectOf(startConfig.bindings));
  const schema = callerSchemas.get(startConfig) ?? withoutFields(inputSchemaOf(startConfig), bound);
  callerSchemas.set(startConfig, schema);
  return schema;
}

/** The bindings after an edit of the fields: a removed field loses its own. */
export function bindingsOfFields(
  bindings: JsonObject,
  before: JsonObject,
  after: JsonObject,
): JsonObject {
  const isRemoved = (name: string): boolean =>
    Object.hasOwn(propertiesOf(before), name) && !Object.hasOwn(propertiesOf(after), name);
  return Object.fromEntries(Object.entries(bindings).filter(([name]) => !isRemoved(name)));
}
