import type { Operator } from "./rule";

export const OPERATOR_WORDS: Record<Operator, string> = {
  eq: "equals",
  ne: "does not equal",
  gt: "is greater than",
  gte: "is at least",
  lt: "is less than",
  lte: "is at most",
  contains: "contains",
  starts_with: "starts with",
  ends_with: "ends with",
  matches: "matches the pattern",
  in: "is one of",
  exists: "exists",
  is_empty: "is empty",
};
