import { objectOf, type JsonObject } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import { propertiesOf, withoutFields } from "@/lib/core/workflow/input-schema";
import { inputSchemaOf } from "@/lib/nodes/start/kind";

/** Start's schema without its bound fields. A store's selector needs the same object each time. */
export const callerSchemaOf = memoized((startConfig: JsonObject) =>
  withoutFields(inputSchemaOf(startConfig), Object.keys(objectOf(startConfig.bindings))),
);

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
