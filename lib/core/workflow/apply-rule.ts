import { messageOf, StepError } from "../errors";
import { cutText, isJsonObject, type Json } from "../json";
import type { Scope } from "../node-context";
import { compilePattern, PATTERN_HINT } from "./pattern";
import { equals, order } from "./compare";
import type { Operator, Rule } from "./rule-schema";

/** Undefined when the operator does not apply to values of these types. */
type Comparison = (left: Json, right: Json) => boolean | undefined;

function ordered(test: (order: number) => boolean): Comparison {
  return (left, right) => {
    const found = order(left, right);
    return found === undefined ? undefined : test(found);
  };
}

function differs(left: Json, right: Json): boolean | undefined {
  const isEqual = equals(left, right);
  return isEqual === undefined ? undefined : !isEqual;
}

function onTexts(test: (left: string, right: string) => boolean): Comparison {
  return (left, right) =>
    typeof left === "string" && typeof right === "string" ? test(left, right) : undefined;
}

function contains(whole: Json, part: Json): boolean | undefined {
  if (!Array.isArray(whole)) return onTexts((text, piece) => text.includes(piece))(whole, part);
  const results = new Set(whole.map((item) => equals(item, part)));
  return results.size === 1 && results.has(undefined) ? undefined : results.has(true);
}

const COMPARISONS: Record<Exclude<Operator, "exists" | "is_empty">, Comparison> = {
  eq: equals,
  ne: differs,
  gt: ordered((order) => order > 0),
  gte: ordered((order) => order >= 0),
  lt: ordered((order) => order < 0),
  lte: ordered((order) => order <= 0),
  contains,
  starts_with: onTexts((left, right) => left.startsWith(right)),
  ends_with: onTexts((left, right) => left.endsWith(right)),
  matches: onTexts(matches),
  in: (left, right) => (Array.isArray(right) ? contains(right, left) : undefined),
};

export function compare(
  op: keyof typeof COMPARISONS,
  left: Json,
  right: Json,
): boolean | undefined {
  return COMPARISONS[op](left, right);
}

export function holds({ left, op, right }: Rule, scope: Scope): boolean {
  if (op === "exists") return (scope.find(left) ?? null) !== null;
  if (op === "is_empty") return isEmpty(scope.find(left) ?? null);
  const leftValue = scope.read(left);
  const rightValue = scope.value(right ?? null);
  const result = compare(op, leftValue, rightValue);
  if (result !== undefined) return result;
  const message = `"${op}" cannot compare ${left}, which is ${describe(leftValue)}, with ${describe(rightValue)}.`;
  throw new StepError("type_mismatch", message);
}

function isEmpty(value: Json): boolean {
  if (value === null || value === "") return true;
  return typeof value === "object" && Object.keys(value).length === 0;
}

function matches(text: string, source: string): boolean {
  try {
    return compilePattern(source).test(text);
  } catch (error) {
    throw new StepError(
      "invalid_pattern",
      `The pattern cannot be used: ${messageOf(error)}. ${PATTERN_HINT}`,
    );
  }
}

export function describe(value: Json): string {
  if (typeof value === "string") return `the text ${JSON.stringify(cutText(value, 40))}`;
  if (typeof value === "number") return `the number ${value}`;
  if (Array.isArray(value)) return "a list";
  return isJsonObject(value) ? "an object" : String(value);
}
