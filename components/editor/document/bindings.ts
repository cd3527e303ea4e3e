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

/** The bindings after one edit of the fields: a renamed field keeps its own, and a removed one loses it. */
export function followFields(
  bindings: JsonObject,
  before: JsonObject,
  after: JsonObject,
): JsonObject {
  const [old, current] = [propertiesOf(before), propertiesOf(after)];
  const gone = Object.keys(old).find((name) => !Object.hasOwn(current, name));
  const come = Object.keys(current).find((name) => !Object.hasOwn(old, name));
  return Object.fromEntries(
    Object.entries(bindings).flatMap(([name, source]) => {
      const now = name === gone ? come : name;
      return now === undefined ? [] : [[now, source]];
    }),
  );
}
