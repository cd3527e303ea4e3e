import { z } from "zod";
import type { Json } from "@/lib/contract/json";
import { DEFAULT_LIMITS, exceededLimit } from "@/lib/contract/limits";
import { closedObject, jsonValue } from "@/lib/contract/parse";

export const MOST_VARIABLES = 200;
const VALUE_LIMITS = { ...DEFAULT_LIMITS, payloadBytes: 32 * 1024, jsonDepth: 16 };

/** What a reference can spell after `vars.`. */
export const variableNameSchema = z
  .string()
  .max(64)
  .regex(/^[\p{L}\p{N}\p{M}_$-]+$/u, "must be made of letters, digits, _, - and $")
  .refine((name) => name !== "__proto__", "is reserved");

const value = jsonValue.refine(
  (json) => !exceededLimit(json, VALUE_LIMITS),
  "must be at most 32 KB, nested at most 16 deep",
);

export const variableInputSchema = closedObject({ name: variableNameSchema, value });
export const variableUpdateSchema = closedObject({ value });

export interface Variable {
  name: string;
  value: Json;
}
