import { closest } from "fastest-levenshtein";
import { z } from "zod";
import { invalid, type Problem } from "./errors";
import { isJsonObject, type Json, type JsonObject } from "./json";

/** Nothing this long is a misspelling, and the distance costs the product of the lengths. */
const LONGEST_COMPARED = 100;

export function nearest(word: string, known: readonly string[]): string | undefined {
  return known.length > 0 ? closest(word.slice(0, LONGEST_COMPARED), known) : undefined;
}

/** An object schema that refuses a key it does not know, and names the nearest one it does. */
export function closedObject<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys
            .slice(0, 5)
            .map((key) => `Unknown key "${key}". Did you mean "${nearest(key, known)}"?`)
            .join(" ")
        : undefined,
  });
}

/** Text for a `text` column: a name, a note, an id. */
export function plainText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((text) => !text.includes("\0"), "must not contain a NUL character")
    .refine((text) => text.isWellFormed(), "must not contain half a surrogate pair");
}

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problems: Problem[] };

export function check<Value>(schema: z.ZodType<Value>, value: unknown): Checked<Value> {
  const result = schema.safeParse(value, { error: wording });
  if (result.success) return { ok: true, value: result.data };
  return { ok: false, problems: result.error.issues.map(toProblem) };
}

/** Reads what a caller sent, or refuses it with a 422 that names each field. */
export function parseRequest<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const checked = check(schema, value);
  if (!checked.ok) throw invalid("invalid_request", "The request is not valid", checked.problems);
  return checked.value;
}

function toProblem(issue: z.core.$ZodIssue): Problem {
  if (issue.code === "unrecognized_keys") {
    const path = [...issue.path, issue.keys[0]].join(".");
    return { code: "unknown_key", message: issue.message, node_id: null, path };
  }
  const path = issue.path.join(".");
  const isSentence = /^\p{Lu}.*\.$/su.test(issue.message);
  const message = isSentence ? issue.message : `${path || "The value"} ${issue.message}.`;
  return { code: "invalid_value", message, node_id: null, path };
}

export const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

/** Messages continue a sentence that starts with the field's name, as those in schemas do unless they are whole sentences. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${notText(issue.input)}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}${notText(issue.input)}`;
    case "too_small":
      if (issue.origin !== "number" && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit(issue)}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit(issue)}`;
    case "invalid_format":
      return `must be a valid ${issue.format}`;
    default:
      return "is not valid";
  }
}

/** Shows the quotes that make "10" no number. */
function notText(input: unknown): string {
  return typeof input === "string" && input.length <= 20
    ? `, not the text ${JSON.stringify(input)}`
    : "";
}

function unit(issue: { origin: string }): string {
  if (issue.origin === "string") return " characters long";
  return issue.origin === "array" ? " items long" : "";
}

/** Any JSON value. Documents arrive as JSON, so it is passed on as it is, not walked or copied. */
export const jsonValue = z.custom<Json>((value) => value !== undefined, "is required");

export const jsonObject = z.custom<JsonObject>(isJsonObject, "must be an object");
