// An operation of OpenAPI 2.0, in the shape that 3 gives it.
import { asText, listOf, own, textOf, type JsonObject } from "@/lib/core/json";

const STYLES: Record<string, string> = {
  ssv: "spaceDelimited",
  tsv: "tabDelimited",
  pipes: "pipeDelimited",
};

function styleOf({ collectionFormat, in: place }: JsonObject): JsonObject {
  const commas = place === "path" || place === "header" ? "simple" : "form";
  return {
    style: own(STYLES, textOf(collectionFormat)) ?? commas,
    explode: collectionFormat === "multi",
  };
}

/** `parameters` are the operation's and its path's, resolved. */
export function fromSwagger(
  operation: JsonObject,
  parameters: JsonObject[],
  root: JsonObject,
): JsonObject {
  const consumes = listOf(operation.consumes ?? root.consumes).map(asText);
  const produces = listOf(operation.produces ?? root.produces).map((type) => [asText(type), {}]);
  const body = parameters.find((it) => it.in === "body");
  const fields = parameters.filter((it) => it.in === "formData");
  const types = consumes.length > 0 ? consumes : ["application/json"];
  const content = Object.fromEntries(types.map((type) => [type, { schema: body?.schema ?? {} }]));
  return {
    ...operation,
    parameters: parameters
      .filter((it) => it.in !== "body" && it.in !== "formData")
      .map((it) => ({ ...it, ...styleOf(it), schema: it })),
    requestBody: body ? { ...body, content } : formBody(fields, consumes),
    responses: { 200: { content: Object.fromEntries(produces) as JsonObject } },
  };
}

function formBody(fields: JsonObject[], consumes: string[]): JsonObject | null {
  if (fields.length === 0) return null;
  const isMultipart =
    fields.some(({ type }) => type === "file") || consumes.join() === "multipart/form-data";
  const required = fields.filter((it) => it.required).map(({ name }) => textOf(name));
  const properties = Object.fromEntries(fields.map((it) => [textOf(it.name), it]));
  const lists = fields.filter(({ type }) => type === "array");
  const encoding = Object.fromEntries(lists.map((it) => [textOf(it.name), styleOf(it)]));
  const type = isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded";
  const schema = { type: "object", properties, required };
  return { required: required.length > 0, content: { [type]: { schema, encoding } } };
}

export function swaggerServer({ host, basePath, schemes }: JsonObject): string {
  const scheme = listOf(schemes).join() === "http" ? "http" : "https";
  return (host ? `${scheme}://${asText(host)}` : "") + (textOf(basePath) || "/");
}
