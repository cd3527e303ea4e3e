import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/core/json";
import { jsonObject } from "@/lib/core/parse";
import { CONFIG_KEYS } from "@/lib/core/workflow/config-keys";
import { edgeSchema, nodeSchema, outlineSchema } from "@/lib/core/workflow/document";
import { MAX_TESTS, testSchema } from "@/lib/core/workflow/tests";
import { triggerSchema } from "@/lib/core/workflow/triggers";
import { definitions } from "@/lib/nodes/definitions";

/** For editors. It knows each value's shape, but not references, the graph or links. */
export function documentSchema(): JsonObject {
  const types = Object.entries(definitions);
  const node = jsonSchemaOf(nodeSchema.extend({ type: z.enum(types.map(([type]) => type)) }));
  const outline = jsonSchemaOf(
    outlineSchema.extend({
      triggers: z.array(triggerSchema).nullish(),
      edges: z.array(edgeSchema).nullish(),
      tests: z.array(testSchema).max(MAX_TESTS).nullish(),
    }),
  );
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Switchboard workflow",
    ...withProperties(outline, { nodes: { type: "array", items: { $ref: "#/definitions/node" } } }),
    definitions: {
      node: { ...node, allOf: types.map(([type]) => configRule(type)) },
      ...Object.fromEntries(
        types.map(([type, { label, summary, config }]) => [
          `${type}_config`,
          {
            title: label,
            description: summary,
            ...withProperties(jsonSchemaOf(config), {
              retry: jsonSchemaOf(nodeSchema.shape.retry),
              repeat: jsonSchemaOf(nodeSchema.shape.repeat),
            }),
            type: ["object", "null"],
          },
        ]),
      ),
    },
  };
}

/** A config that is spread over both of its spellings is whole only once they are joined. */
function configRule(type: string): JsonObject {
  const config = { $ref: `#/definitions/${type}_config` };
  return {
    if: { required: ["type"], properties: { type: { const: type } } },
    then: {
      if: { required: [...CONFIG_KEYS] },
      else: { properties: Object.fromEntries(CONFIG_KEYS.map((key) => [key, config])) },
    },
  };
}

function withProperties(schema: JsonObject, more: JsonObject): JsonObject {
  const known = isJsonObject(schema.properties) ? schema.properties : {};
  return { ...schema, properties: { ...known, ...more } };
}

export function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema === jsonObject) jsonSchema.type = "object";
      if (isPreprocessed(zodSchema)) loosen(jsonSchema);
    },
  });
  return described as JsonObject;
}

function isPreprocessed({ _zod: { def } }: z.core.$ZodTypes): boolean {
  return def.type === "pipe" && def.in._zod.def.type === "transform";
}

/** Such a field takes other spellings too, as `get` for `GET`, so its usual form is only offered. */
function loosen(schema: z.core.JSONSchema.BaseSchema): void {
  const usual = { ...schema };
  for (const key of Object.keys(schema)) delete schema[key];
  schema.anyOf = [usual, {}];
}
