import { z } from "zod";
import { invalid, messageOf } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";
import { DEFAULT_LIMITS, exceededLimit } from "@/lib/core/limits";
import { closedObject, jsonValue } from "@/lib/core/parse";

export const MOST_VARIABLES = 200;
const VALUE_LIMITS = { ...DEFAULT_LIMITS, payloadBytes: 32 * 1024, jsonDepth: 16 };

/** What a reference can spell after `vars.`. */
export const variableNameSchema = z
  .string()
  .min(1)
  .max(64)
  .regex(/^[\p{L}\p{N}\p{M}_$-]*$/u, "must be made of letters, digits, _, - and $")
  .refine((name) => name !== "__proto__", "is reserved");

const value = jsonValue.refine(
  (json) => !exceededLimit(json, VALUE_LIMITS),
  "must be at most 32 KB, nested at most 16 deep",
);

export const variableInputSchema = closedObject({ name: variableNameSchema, value });
export const variableUpdateSchema = closedObject({ value });

/** Reads a value that was typed as JSON. A refusal is a problem of the `value` field. */
export function parseValue(json: string): Json {
  try {
    return parseExactly(json);
  } catch (error) {
    const message = `value is not valid JSON: ${messageOf(error)}`;
    throw invalid("invalid_request", "The request is not valid", [
      { code: "invalid_value", message, node_id: null, path: "value" },
    ]);
  }
}
