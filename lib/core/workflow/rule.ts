// What a Condition's rules and a test's have in common.
import { messageOf } from "../errors";
import type { Json } from "../json";
import type { ConfigProblem } from "../node-definition";
import { compilePattern, PATTERN_HINT } from "./pattern";
import type { Operator } from "./rule-schema";

export { OPERATORS, type Operator } from "./rule-schema";

export function takesRight(operator: Operator): boolean {
  return operator !== "exists" && operator !== "is_empty";
}

export function ruleProblems(
  { op, right }: { op: Operator; right?: Json },
  path: string,
): ConfigProblem[] {
  if (right === undefined && takesRight(op)) {
    return [{ code: "invalid_value", message: `"${op}" needs a value to compare with.`, path }];
  }
  if (op !== "matches" || typeof right !== "string" || right.includes("{{")) return [];
  try {
    compilePattern(right);
    return [];
  } catch (error) {
    const message = `The pattern cannot be used: ${messageOf(error)}. ${PATTERN_HINT}`;
    return [{ code: "invalid_pattern", message, path }];
  }
}
