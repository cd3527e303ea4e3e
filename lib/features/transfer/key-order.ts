import { z } from "zod";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import type { NodeDefinitions } from "@/lib/core/node-definition";
import { CONFIG_KEYS } from "@/lib/core/workflow/config-keys";
import { edgeSchema, nodeSchema, outlineSchema } from "@/lib/core/workflow/document";
import { testSchema } from "@/lib/core/workflow/tests";
import { triggerSchema } from "@/lib/core/workflow/triggers";

const documentShape = outlineSchema.extend({
  triggers: z.array(triggerSchema),
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema),
  tests: z.array(testSchema),
});

/**
 * Puts the keys that the product names in the order of their schemas. Those that users name, as in
 * a JSON Schema or a Set's values, stay as they are: forms and outputs follow their order.
 */
export function inKeyOrder(document: JsonObject, definitions: NodeDefinitions): JsonObject {
  const ordered = orderObject(document, documentShape.shape);
  for (const node of Array.isArray(ordered.nodes) ? ordered.nodes.filter(isJsonObject) : []) {
    const definition = typeof node.type === "string" && own(definitions, node.type);
    for (const key of CONFIG_KEYS) {
      const config = node[key];
      if (definition && config) node[key] = order(config, definition.config);
    }
  }
  return ordered;
}

function order(value: Json, schema: z.core.$ZodType | undefined): Json {
  if (typeof value !== "object" || value === null || !schema) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return order(value, def.innerType);
  if (def.type === "pipe") return order(value, def.in instanceof z.ZodTransform ? def.out : def.in);
  if (def.type === "union") {
    const fitting = def.options.find((option) => z.safeParse(option, value).success);
    return order(value, fitting);
  }
  if (Array.isArray(value)) {
    return def.type === "array" ? value.map((item) => order(item, def.element)) : value;
  }
  if (def.type === "object") return orderObject(value, def.shape);
  if (def.type !== "record") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, order(item, def.valueType)]),
  );
}

/** Keys that the schema does not know come last, with their values untouched. */
function orderObject(value: JsonObject, shape: z.core.$ZodShape): JsonObject {
  const known = Object.keys(shape).filter((key) => Object.hasOwn(value, key));
  const others = Object.keys(value).filter((key) => !Object.hasOwn(shape, key));
  return Object.fromEntries(
    [...known, ...others.sort()].map((key) => [key, order(value[key] ?? null, own(shape, key))]),
  );
}
