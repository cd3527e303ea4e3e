import { listOf, objectOf, own, type JsonObject } from "@/lib/core/json";
import { propertiesOf, typesOf } from "@/lib/core/workflow/input-schema";
import { Unsupported } from "./operation";
import { plainProse } from "./prose";
import { resolved } from "./references";
import type { RequestPlan } from "./request-plan";
import { startSchema } from "./start-schema";

export const JSON_TYPE = /^[^;]*[/+]json\s*(;|$)/i;

/** The best first. */
const BODY_TYPES: [mediaType: RegExp, bodyType: string][] = [
  [/^application\/json\s*(;|$)/i, "json"],
  [JSON_TYPE, "json"],
  [/^application\/x-www-form-urlencoded/i, "form"],
  [/^multipart\/form-data/i, "multipart"],
  [/^text\/|[/+](xml|yaml|x-ndjson|graphql)\s*(;|$)/i, "text"],
  [/^(?!multipart\/)/i, "file"],
];

/** The HTTP node's keys for an operation's `requestBody`. */
export function planBody(body: JsonObject, plan: RequestPlan, root: JsonObject): JsonObject {
  const content = objectOf(body.content);
  const offered = Object.keys(content);
  if (offered.length === 0) return {};
  const [best] = BODY_TYPES.flatMap(([pattern, kind]) =>
    offered.filter((it) => pattern.test(it)).map((type) => ({ type, kind })),
  );
  if (!best)
    throw new Unsupported(`Its body is ${offered.join(" or ")}, which the HTTP node cannot send.`);
  const media = resolved(content[best.type], root);
  const schema = startSchema(media.schema, root, best.kind === "multipart" || best.kind === "file");
  const isOpenType = best.type.includes("*");
  const kind =
    isOpenType && (schema.properties || schema.items || schema.anyOf) ? "json" : best.kind;
  // The node names these types itself, and where several will do, a file says its own.
  const isKnown = /^(form|multipart)$/.test(kind) || best.type === "application/json";
  if (!isKnown && !isOpenType && (kind !== "file" || offered.length === 1))
    plan.headers.set("Content-Type", best.type.replace(/[{}]/g, ""));
  const description =
    plainProse(body.description ?? schema.description, 300) || `The body, as ${best.type}.`;

  if (kind === "text" || kind === "file") {
    const field = { type: kind === "text" ? "string" : "file", description };
    return {
      body: plan.field(kind === "text" ? "body" : "file", "body", field, true),
      body_type: kind,
    };
  }
  const isRequired = kind !== "json" || body.required === true || schema.required !== undefined;
  const value = hasPlainFields(schema, kind)
    ? planFields(schema, kind === "json" ? {} : objectOf(media.encoding), plan)
    : plan.field("body", "body", { ...schema, description }, isRequired);
  if (kind !== "json") return { body: value, body_type: kind };
  const numbers = longNumberPaths(schema, []);
  // A whole body is sent as it was given, with its nulls, unless it may itself be left out.
  const omitsNulls = typeof value !== "string" || !isRequired;
  return {
    body: value,
    ...(omitsNulls && { omit_nulls: true }),
    ...(numbers.length > 0 && { number_fields: numbers }),
  };
}

/** Whether each of its fields can be one of Start's, where null means that it was left out. */
function hasPlainFields(schema: JsonObject, kind: string): boolean {
  const properties = propertiesOf(schema);
  const sendsNull = listOf(schema.required).some((name) => {
    const field = own(properties, String(name));
    return !field || (kind === "json" && typesOf(objectOf(field)).includes("null"));
  });
  return Boolean(schema.properties) && !schema.anyOf && !schema.additionalProperties && !sendsNull;
}

function planFields(schema: JsonObject, encodings: JsonObject, plan: RequestPlan): JsonObject {
  const entries = Object.entries(propertiesOf(schema)).flatMap(([name, written]) => {
    const field = objectOf(written);
    const value = plan.field(name, "body", field, listOf(schema.required).includes(name));
    const encoding = objectOf(own(encodings, name));
    const hasStyle = encoding.style !== undefined || encoding.explode !== undefined;
    return hasStyle && plan.addStyled(name, "body", encoding, field, value) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/** Where a run may hold a number as text, because it has more digits than a double. */
function longNumberPaths(schema: JsonObject, path: string[]): string[] {
  const types = typesOf(schema);
  if (types.includes("integer") || types.includes("number"))
    return path.length > 0 && schema.format !== "int32" && !types.includes("string")
      ? [path.join(".")]
      : [];
  const inner = Object.entries({
    ...propertiesOf(schema),
    ...(schema.items ? { "*": schema.items } : {}),
  });
  return inner.flatMap(([name, field]) => longNumberPaths(objectOf(field), [...path, name]));
}
