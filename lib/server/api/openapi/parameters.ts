import { z } from "zod";
import { type JsonObject, objectOf } from "@/lib/core/json";
import type { Route } from "../route";
import { toJsonSchema } from "./components";

/** By the segment of the path that comes before the parameter. */
const PATH_PARAMETERS: Record<string, JsonObject> = {
  workflows: { description: "The workflow's id, or a slug that names only one." },
  versions: { schema: { type: "integer", minimum: 1 } },
  nodes: { description: "The node's id in the document." },
  steps: { description: "The step's id, which is not its node's." },
  memory: { description: "The id of an entry or an episode." },
};

export const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "A repeat of a request with the same key does nothing more, and is answered alike.",
  schema: { type: "string" },
};

export function parametersOf({
  method,
  path,
  query,
  headers,
  access,
  protocol,
}: Route): JsonObject[] {
  const takesKey = method === "POST" && access !== "public" && !protocol;
  return [
    ...[...path.matchAll(/([^/]+)\/\{(\w+)\}/g)].map(([, before = "", name = ""]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
      ...PATH_PARAMETERS[before],
    })),
    ...(query ? fieldsOf(query, "query") : []),
    ...(headers ? fieldsOf(headers, "header") : []),
    ...(takesKey ? [{ $ref: "#/components/parameters/IdempotencyKey" }] : []),
  ];
}

function fieldsOf({ shape }: z.ZodObject, place: "query" | "header"): JsonObject[] {
  const converted = toJsonSchema(z.object(shape));
  const properties = objectOf(converted.properties);
  const required = Array.isArray(converted.required) ? converted.required : [];
  return Object.keys(properties).map((name) => {
    const { description, ...schema } = objectOf(properties[name]);
    const parameter = { name, in: place, required: required.includes(name), schema };
    return description ? { ...parameter, description } : parameter;
  });
}
