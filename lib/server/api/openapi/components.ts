import { z } from "zod";
import { type Json, type JsonObject, objectOf } from "@/lib/core/json";
import { jsonObject } from "@/lib/core/parse";

const PREFIX = "#/components/schemas/";

/**
 * Schemas are described by what they accept. That leaves the objects of replies open, so a client that is
 * generated today does not refuse a key that is added tomorrow.
 */
export function toJsonSchema(schema: z.ZodType): JsonObject {
  const converted = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: ({ zodSchema }) =>
      isAnyObject(zodSchema) ? { type: "object", additionalProperties: true } : {},
    override: ({ zodSchema, jsonSchema }) => {
      if (Object.keys(jsonSchema).length === 0 && becomesText(zodSchema))
        jsonSchema.type = "string";
      // The bounds of every safe integer, and the pattern behind a format, tell a reader nothing.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
    },
  });
  return JSON.parse(JSON.stringify(converted), pointAtComponents) as JsonObject;
}

function isAnyObject(schema: z.core.$ZodType | undefined): boolean {
  return schema !== undefined && (schema === jsonObject || isAnyObject(schema._zod.parent));
}

/** Such as the id of a file, for which the whole file is taken too. */
function becomesText(schema: z.core.$ZodType): boolean {
  return schema instanceof z.ZodPipe && schema.out instanceof z.ZodString;
}

function pointAtComponents(key: string, value: Json): Json {
  return key === "$ref" && typeof value === "string" ? value.replace("#/$defs/", PREFIX) : value;
}

/** The schemas that a document refers to, each described once. */
export class Components {
  private readonly names = new Map<z.ZodType, string>();

  /** A schema goes by its own `id`, or else by the first name that it is given here. */
  refer(schema: z.ZodType, name: string): JsonObject {
    const known = this.names.get(schema) ?? schema.meta()?.id ?? name;
    this.names.set(schema, known);
    return { $ref: PREFIX + known };
  }

  describe(): JsonObject {
    const shape = Object.fromEntries([...this.names].map(([schema, name]) => [name, schema]));
    const all = toJsonSchema(z.object(shape));
    const schemas = Object.entries({ ...objectOf(all.properties), ...objectOf(all.$defs) });
    return Object.fromEntries(schemas.sort(([a], [b]) => a.localeCompare(b, "en")));
  }
}
