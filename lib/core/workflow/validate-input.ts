import { Ajv, type ErrorObject } from "ajv";
import { messageOf, type Problem } from "../errors";
import { isJsonObject, type Json, type JsonObject } from "../json";
import { memoized } from "../memoized";
import type { Checked } from "../parse";
import { compileSchema } from "./compile-schema";
import { mapFileFields } from "./file-fields";
import { outlineOf, pointerKeys } from "./input-outline";
import {
  childSchema,
  defaultOf,
  fileAsId,
  mapSchema,
  propertiesOf,
  requiredFields,
  typesOf,
} from "./input-schema";
import { mapLongNumbers } from "./long-numbers";
import { PATTERN_HINT } from "./pattern";
import { toProblem } from "./schema-problem";

const MAX_PROBLEMS = 50;
const ENDLESS = "a $ref leads back to itself without end";

let metaValidator: Ajv | undefined;

/** Why a builder's schema cannot be used for a run's input, or null if it can. */
export function inputSchemaFault(schema: JsonObject): string | null {
  if (schema.type !== undefined && schema.type !== "object") return 'its type must be "object"';
  try {
    metaValidator ??= new Ajv({ strict: false, logger: false });
    if (!metaValidator.validateSchema(plainSchema(schema)))
      return metaFault(metaValidator.errors?.[0]);
    return problemsOf(schema, {})[0]?.code === "invalid_schema" ? ENDLESS : null;
  } catch (error) {
    const message = messageOf(error);
    return message.includes("regexp") ? `${message}. ${PATTERN_HINT}`.slice(0, -1) : message;
  }
}

function metaFault(error: ErrorObject | undefined): string {
  const path = pointerKeys(error?.instancePath ?? "").join(".");
  if (!path.endsWith("type")) return `${path} ${error?.message}`;
  return `${path} must be one of: string, number, integer, boolean, object, array, null, file, image`;
}

/**
 * The one check of a run's input, for the API, the forms and a model's arguments alike. Nothing
 * is coerced. Null in an optional field means that it was left out, and defaults are filled in.
 * A file comes out as its id, which is not looked up here.
 */
export function validateInput(
  schema: JsonObject,
  input: Json,
  whole = "The input",
): Checked<JsonObject> {
  if (!isJsonObject(input)) {
    const message = `${whole} must be an object.`;
    return { ok: false, problems: [{ code: "type", message, node_id: null, path: "" }] };
  }
  const outline = outlineOf(schema);
  const withIds = mapFileFields(schema, input, ({ id }) => id);
  const given = mapObjects(outline, withIds, withoutAbsent);
  const problems = problemsOf(schema, given);
  if (problems.length > 0) return { ok: false, problems };
  return { ok: true, value: mapObjects(outline, given, withDefaults) as JsonObject };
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

const validatorFor = memoized((schema: JsonObject) => compileSchema(plainSchema(schema)));

function problemsOf(schema: JsonObject, value: Json): Problem[] {
  const validate = validatorFor(schema);
  try {
    if (validate(value)) return [];
    const rounded = mapLongNumbers(value, validate.errors ?? [], Number);
    if (rounded !== value && validate(rounded)) return [];
    const problems = (validate.errors ?? []).slice(0, MAX_PROBLEMS).map(toProblem);
    // The check is cached, and would hold on to an error for each wrong value.
    validate.errors = null;
    return problems;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [
      {
        code: "invalid_schema",
        message: `The input cannot be checked: ${ENDLESS}.`,
        node_id: null,
        path: "",
      },
    ];
  }
}

/** The value with `change` applied to each object that the schema describes. What stays the same is not copied. */
function mapObjects(
  schema: JsonObject | undefined,
  value: Json,
  change: (schema: JsonObject, object: JsonObject) => JsonObject,
): Json {
  if (!schema || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = childSchema(schema, 0);
    return value.map((item) => mapObjects(items, item, change));
  }
  // Inside out, so that a default of a circular schema is not given defaults in its turn.
  const changed: [string, Json][] = [];
  for (const key in value) {
    const item = value[key] as Json;
    if (typeof item !== "object") continue;
    const mapped = mapObjects(childSchema(schema, key), item, change);
    if (mapped !== item) changed.push([key, mapped]);
  }
  return change(schema, changed.length > 0 ? { ...value, ...Object.fromEntries(changed) } : value);
}

function withoutAbsent(schema: JsonObject, object: JsonObject): JsonObject {
  if (!Object.values(object).includes(null)) return object;
  const { required } = fieldsOf(schema);
  const kept = Object.entries(object).filter(([key, value]) => {
    const field = childSchema(schema, key);
    if (value !== null || !field) return true;
    return required.has(key) && (field.type === undefined || typesOf(field).includes("null"));
  });
  return Object.fromEntries(kept);
}

function withDefaults(schema: JsonObject, object: JsonObject): JsonObject {
  const missing = fieldsOf(schema).defaults.filter(([key]) => !Object.hasOwn(object, key));
  return missing.length > 0 ? { ...object, ...Object.fromEntries(missing) } : object;
}

/** Worked out once, as a list may hold a great many objects of one schema. */
const fieldsOf = memoized((schema: JsonObject) => ({
  required: new Set(requiredFields(schema)),
  defaults: Object.entries(propertiesOf(schema))
    .map(([key, field]): [string, Json] => [key, isJsonObject(field) ? defaultOf(field) : null])
    .filter(([, value]) => value !== null),
}));
