// Lists and objects in a request, written in the styles that OpenAPI names.
import { z } from "zod";
import { asText, isJsonObject, type Json } from "@/lib/core/json";
import { closedObject, jsonValue } from "@/lib/core/parse";

/** What goes between the items of a value that is not exploded. */
const SEPARATORS = {
  form: ",",
  simple: ",",
  label: ",",
  matrix: ",",
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
  deepObject: ",",
  json: "",
};

export const STYLES = Object.keys(SEPARATORS) as (keyof typeof SEPARATORS)[];

export const parameterSchema = closedObject({
  name: z.string().min(1),
  in: z.enum(["path", "query", "header", "cookie", "body"]),
  style: z.enum(STYLES).default("form"),
  explode: z.boolean().default(false),
  value: jsonValue,
});

export type Parameter = z.infer<typeof parameterSchema>;

type Encode = (value: Json) => string;
type Pair = [key: string, text: string];

/** The keys and texts that a parameter becomes. Null, and an empty list, become none. */
export function pairsOf({ name, style, explode, value }: Parameter, encode: Encode): Pair[] {
  if (value === null) return [];
  if (style === "json") return [[encode(name), encode(JSON.stringify(value))]];
  if (style === "deepObject") return nested(name, value, encode);
  const entries = isJsonObject(value) ? Object.entries(value) : null;
  const items = entries?.flatMap((entry) => entry) ?? [value].flat();
  if (explode) {
    const pairs = entries ?? items.map((item) => [name, item] as const);
    return pairs.map(([key, item]) => [encode(key), encode(item)]);
  }
  // A comma within an item is encoded and one between items is not, which tells them apart.
  const separator = SEPARATORS[style] === "," ? "," : encode(SEPARATORS[style]);
  return items.length > 0 ? [[encode(name), items.map(encode).join(separator)]] : [];
}

function nested(key: string, value: Json, encode: Encode): Pair[] {
  if (value === null) return [];
  if (typeof value !== "object") return [[encode(key), encode(value)]];
  return Object.entries(value).flatMap(([inner, item]) => nested(`${key}[${inner}]`, item, encode));
}

/** A parameter as one text, for a path or a header. */
export function joined(parameter: Parameter, encode: Encode = asText): string {
  const { style, explode, value } = parameter;
  const pairs = pairsOf(parameter, encode);
  if (style === "matrix") return pairs.map(([key, text]) => `;${key}=${text}`).join("");
  const hasKeys = explode && isJsonObject(value) && style !== "json";
  const texts = pairs.map(([key, text]) => (hasKeys ? `${key}=${text}` : text));
  return style === "label" ? texts.map((text) => `.${text}`).join("") : texts.join(",");
}
