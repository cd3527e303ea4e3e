import type { Json, JsonObject } from "@/lib/contract/json";
import { childSchema, isFileField, requiredFields, typesOf } from "@/lib/workflow/input-schema";
import { listOf } from "../document/values";

const SAMPLES: Record<string, Json> = { number: 1, integer: 1, boolean: true, array: [] };

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function sampleOf(field: JsonObject): Json {
  const [given] = [...listOf(field.examples), ...listOf(field.enum)];
  if (given !== undefined) return given;
  const type = String(typesOf(field)[0]);
  if (type !== "object") return SAMPLES[type] ?? "Hello";
  return Object.fromEntries(
    requiredFields(field).map((name) => [name, sampleOf(childSchema(field, name) ?? {})]),
  );
}

/** A shell command that delivers a sample of what Start requires. A signed one reads `$SECRET`. */
export function curlLine(url: string, schema: JsonObject, isSigned: boolean): string {
  const fields = requiredFields(schema).map((name) => ({
    name,
    field: childSchema(schema, name) ?? {},
  }));
  const holdsFile = (field: JsonObject): boolean => isFileField(childSchema(field, 0) ?? field);
  if (!isSigned && fields.some(({ field }) => holdsFile(field))) {
    const parts = fields.map(({ name, field }) => {
      if (holdsFile(field)) return `-F ${quoted(`${name}=@your-file`)}`;
      const sample = sampleOf(field);
      const text = typeof sample === "string" ? sample : JSON.stringify(sample);
      return `--form-string ${quoted(`${name}=${text}`)}`;
    });
    return `curl ${quoted(url)} ${parts.join(" ")}`;
  }
  const body = quoted(JSON.stringify(sampleOf({ ...schema, type: "object" })));
  const command = `curl ${quoted(url)} -H 'Content-Type: application/json' -d ${body}`;
  const digest = `printf %s ${body} | openssl dgst -sha256 -hmac "$SECRET" -r | cut -c1-64`;
  return isSigned ? `${command} -H "X-Signature-256: sha256=$(${digest})"` : command;
}
