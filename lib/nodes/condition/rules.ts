import { messageOf, StepError } from "@/lib/core/errors";
import { cutText, isJsonObject, own, type Json } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";
import { compilePattern, PATTERN_HINT } from "@/lib/core/workflow/pattern";
import type { Operator } from "@/lib/core/workflow/rule";
import type { Rule } from "./definition";

/** Undefined when the operator does not apply to values of these types. */
type Comparison = (left: Json, right: Json) => boolean | undefined;

function ordered(
  test: <Value extends string | number>(left: Value, right: Value) => boolean,
): Comparison {
  return (left, right) => {
    if (typeof left === "number" && typeof right === "number") return test(left, right);
    return onTexts(test)(left, right);
  };
}

function onTexts(test: (left: string, right: string) => boolean): Comparison {
  return (left, right) =>
    typeof left === "string" && typeof right === "string" ? test(left, right) : undefined;
}

function contains(whole: Json, part: Json): boolean | undefined {
  if (Array.isArray(whole)) return whole.some((item) => isEqual(item, part));
  return onTexts((text, piece) => text.includes(piece))(whole, part);
}

const COMPARISONS: Record<Exclude<Operator, "exists" | "is_empty">, Comparison> = {
  eq: isEqual,
  ne: (left, right) => !isEqual(left, right),
  gt: ordered((left, right) => left > right),
  gte: ordered((left, right) => left >= right),
  lt: ordered((left, right) => left < right),
  lte: ordered((left, right) => left <= right),
  contains,
  starts_with: onTexts((left, right) => left.startsWith(right)),
  ends_with: onTexts((left, right) => left.endsWith(right)),
  matches: onTexts(matches),
  in: (left, right) => (Array.isArray(right) ? contains(right, left) : undefined),
};

export function holds({ left, op, right }: Rule, scope: Scope): boolean {
  if (op === "exists") return (scope.find(left) ?? null) !== null;
  if (op === "is_empty") return isEmpty(scope.find(left) ?? null);
  const leftValue = scope.read(left);
  const rightValue = scope.value(right ?? null);
  const result = COMPARISONS[op](leftValue, rightValue);
  if (result !== undefined) return result;
  const message = `"${op}" cannot compare ${left}, which is ${describe(leftValue)}, with ${describe(rightValue)}. Values are never converted.`;
  throw new StepError("type_mismatch", message);
}

function isEqual(left: Json | undefined, right: Json | undefined): boolean {
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isEqual(item, right[index]));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return left === right;
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => isEqual(left[key], own(right, key)))
  );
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

function describe(value: Json): string {
  if (typeof value === "string") return `the text ${JSON.stringify(cutText(value, 40))}`;
  if (typeof value === "number") return `the number ${value}`;
  if (Array.isArray(value)) return "a list";
  return isJsonObject(value) ? "an object" : String(value);
}
