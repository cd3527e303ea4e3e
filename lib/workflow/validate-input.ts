import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import { messageOf, type Problem } from "@/lib/contract/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/contract/json";
import type { Checked } from "@/lib/contract/parse";
import {
  childSchema,
  fileAsId,
  mapSchema,
  propertiesOf,
  requiredFields,
  typesOf,
} from "./input-schema";
import { compilePattern, PATTERN_HINT } from "./pattern";

const MAX_PROBLEMS = 50;

const regExp = Object.assign((source: string) => compilePattern(source), { code: "re2" });
const validators = new WeakMap<JsonObject, ValidateFunction>();
let metaValidator: Ajv | undefined;

/** Why a builder's schema cannot be used for a run's input, or null if it can. */
export function inputSchemaFault(schema: JsonObject): string | null {
  if (schema.type !== undefined && schema.type !== "object") return 'its type must be "object"';
  try {
    metaValidator ??= new Ajv({ strict: false, logger: false });
    if (!metaValidator.validateSchema(plainSchema(schema)))
      return metaFault(metaValidator.errors?.[0]);
    validatorFor(schema);
    return null;
  } catch (error) {
    const message = messageOf(error);
    return message.includes("regexp") ? `${message}. ${PATTERN_HINT}`.slice(0, -1) : message;
  }
}

function metaFault(error: ErrorObject | undefined): string {
  const path = pathOf(error?.instancePath ?? "").join(".");
  if (!path.endsWith("type")) return `${path} ${error?.message}`;
  return `${path} must be one of: string, number, integer, boolean, object, array, null, file, image`;
}

/**
 * The one check of a run's input, for the API, the forms and a model's arguments alike. Nothing
 * is coerced. Null in an optional field means that it was left out, and defaults are filled in.
 */
export function validateInput(schema: JsonObject, input: Json): Checked<JsonObject> {
  if (!isJsonObject(input)) {
    const message = "The input must be an object.";
    return { ok: false, problems: [{ code: "type", message, node_id: null, path: "" }] };
  }
  const given = mapObjects(schema, input, withoutAbsent);
  const validate = validatorFor(schema);
  if (validate(given))
    return { ok: true, value: mapObjects(schema, given, withDefaults) as JsonObject };
  return { ok: false, problems: (validate.errors ?? []).slice(0, MAX_PROBLEMS).map(toProblem) };
}

function plainSchema(schema: JsonObject): JsonObject {
  return mapSchema(schema, (part) => {
    const plain = { ...fileAsId(part) };
    // `$async` would make the check return a promise, which always reads as valid.
    for (const keyword of ["$schema", "$async"]) delete plain[keyword];
    if (Array.isArray(plain.required)) plain.required = requiredFields(plain);
    return plain;
  });
}

function validatorFor(schema: JsonObject): ValidateFunction {
  let validate = validators.get(schema);
  if (!validate) {
    // An instance of its own: one remembers every `$id`, which would then reach other projects.
    const ajv = new Ajv({
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      allErrors: true,
      ownProperties: true,
      multipleOfPrecision: 9,
      code: { regExp },
    });
    addFormats(ajv, { mode: "full", keywords: true });
    validate = ajv.compile(plainSchema(schema));
    validators.set(schema, validate);
  }
  return validate;
}

type Entries = [string, Json][];

/** A copy of the value with `change` applied to each object that the schema describes. */
function mapObjects(
  schema: JsonObject | undefined,
  value: Json,
  change: (schema: JsonObject, entries: Entries) => Entries,
): Json {
  if (!schema) return value;
  if (Array.isArray(value))
    return value.map((item) => mapObjects(childSchema(schema, 0), item, change));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    change(schema, Object.entries(value)).map(([key, item]) => [
      key,
      mapObjects(childSchema(schema, key), item, change),
    ]),
  );
}

function withoutAbsent(schema: JsonObject, entries: Entries): Entries {
  const required = new Set(requiredFields(schema));
  return entries.filter(([key, value]) => {
    const field = childSchema(schema, key);
    if (value !== null || !field) return true;
    return required.has(key) && (field.type === undefined || typesOf(field).includes("null"));
  });
}

function withDefaults(schema: JsonObject, entries: Entries): Entries {
  const given = new Set(entries.map(([key]) => key));
  const defaults = Object.entries(propertiesOf(schema)).flatMap(([key, field]): Entries => {
    const value = isJsonObject(field) ? (field.default ?? null) : null;
    return value === null || given.has(key) ? [] : [[key, value]];
  });
  return entries.concat(defaults);
}

function pathOf(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function toProblem(error: ErrorObject): Problem {
  const { missingProperty, additionalProperty, allowedValues } = error.params as {
    missingProperty?: string;
    additionalProperty?: string;
    allowedValues?: Json[];
  };
  const path = pathOf(error.instancePath)
    .concat(missingProperty ?? additionalProperty ?? [])
    .join(".");
  let fault = error.message;
  if (missingProperty !== undefined) fault = "is required";
  if (additionalProperty !== undefined) fault = "is not a field of this workflow";
  if (allowedValues)
    fault = `must be one of: ${allowedValues.map((it) => JSON.stringify(it)).join(", ")}`;
  return { code: error.keyword, message: `${path || "The input"} ${fault}.`, node_id: null, path };
}
