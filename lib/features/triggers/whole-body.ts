// A body that is not an object, such as a list, XML, text or a file, fills one field of Start.
import { isUtf8 } from "node:buffer";
import { charsetOf, decodeExactly } from "@/lib/core/decode-text";
import { invalid } from "@/lib/core/errors";
import { objectOf, type Json, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { nestsDeeperThan } from "@/lib/core/limits";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { propertiesOf, requiredFields, typesOf } from "@/lib/core/workflow/input-schema";
import { settings } from "@/lib/platform/settings/settings";
import { parseJson, tooLarge, type OtherBody } from "./delivery-body";
import { typedTexts } from "./form-input";

const XML_TYPE = /^[^;]*[/+]xml\s*(;|$)/i;
const FILE_TYPES = ["file", "image"];

/** The field for a body of one of these types: `body`, or the only one that fits, or the only required one. */
function fieldFor(schema: JsonObject, types: string[]): string | undefined {
  const fields = Object.entries(propertiesOf(outlineOf(schema)));
  if (fields.length === 0) return types === FILE_TYPES ? undefined : "body";
  const fitting = fields.flatMap(([name, field]) => {
    const taken = typesOf(objectOf(field));
    const takesAll = taken.length === 0 && types !== FILE_TYPES;
    return takesAll || types.some((type) => taken.includes(type)) ? [name] : [];
  });
  if (fitting.includes("body")) return "body";
  const required = requiredFields(schema);
  const [only, other] =
    fitting.length > 1 ? fitting.filter((it) => required.includes(it)) : fitting;
  return other === undefined ? only : undefined;
}

function noField(what: string, type: string): never {
  const message = `The body is ${what}. Give Start one field of type ${type} for it, or name that field "body".`;
  throw invalid("invalid_input", "The input is not valid", [
    { code: "type", message, node_id: null, path: "" },
  ]);
}

/** JSON as an input. Anything but a list is left for Start to judge. */
export function jsonInput(json: Json, schema: JsonObject): Json {
  if (!Array.isArray(json)) return json;
  return { [fieldFor(schema, ["array"]) ?? noField("a list", "array")]: json };
}

/** The input, or the field that takes the body as a file. */
export async function otherInput(
  { type, bytes }: OtherBody,
  schema: JsonObject,
): Promise<{ input: Json } | { fileField: string }> {
  const fileField = fieldFor(schema, FILE_TYPES);
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(bytes.toString("latin1", 0, 200))?.[1];
  const charset = charsetOf(type) ?? declared;
  const isText = /^(text\/plain|application\/x-www-form|$)/i.test(type) || XML_TYPE.test(type);
  if (fileField && (!isText || requiredFields(schema).includes(fileField))) return { fileField };
  if (!isText && !charset && !/^text\//i.test(type) && !isUtf8(bytes)) noField("a file", "file");
  const { payloadBytes, jsonDepth } = settings().limits;
  if (bytes.length > payloadBytes) throw tooLarge("payloadBytes");
  const text = decodeExactly(bytes, charset);
  if (/^\s*[[{]/.test(text) && (nestsDeeperThan(text, jsonDepth) || tryJson(text)))
    return { input: jsonInput(parseJson(text), schema) };
  const isXml = XML_TYPE.test(type) || /^\s*<\?xml/.test(text);
  const input = isXml ? await xmlInput(text, schema) : null;
  if (input) return { input };
  const textField = fieldFor(schema, ["string"]);
  if (textField) return { input: { [textField]: text } };
  return fileField ? { fileField } : noField("text", "string");
}

/** Null if Start names no part of it, and has no field for it as an object. */
async function xmlInput(text: string, schema: JsonObject): Promise<Json> {
  const whole = (await import("./read-xml")).readXml(text);
  const outline = outlineOf(schema);
  const fields = Object.keys(propertiesOf(outline));
  if (fields.length === 0) return whole;
  const named = [whole, objectOf(Object.values(whole)[0])].find((it) =>
    fields.some((name) => Object.hasOwn(it, name)),
  );
  if (named) return typedTexts(outline, named);
  const field = fieldFor(schema, ["object"]);
  return field ? typedTexts(outline, { [field]: whole }) : null;
}
