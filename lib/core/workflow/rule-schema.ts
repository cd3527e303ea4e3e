// Apart from the checks of a rule, which bring the engine for patterns with them.
import { z } from "zod";
import { closedObject, jsonValue } from "../parse";

export const OPERATORS = [
  "eq",
  "ne",
  "gt",
  "gte",
  "lt",
  "lte",
  "contains",
  "starts_with",
  "ends_with",
  "matches",
  "in",
  "exists",
  "is_empty",
] as const;

export type Operator = (typeof OPERATORS)[number];

export const ruleSchema = closedObject({
  left: z.string().min(1),
  op: z.enum(OPERATORS),
  right: jsonValue.optional(),
});

export type Rule = z.infer<typeof ruleSchema>;
