import { own, type Json } from "@/lib/core/json";
import type { ValueType } from "@/lib/core/node-definition";
import { equals } from "@/lib/core/workflow/compare";
import type { Rule } from "@/lib/core/workflow/rule-schema";
import { compare, describe } from "@/lib/core/workflow/apply-rule";

/** Whether a rule can compare one of these does not depend on its value, as it does with a text. */
const SAMPLES: Record<string, Json> = {
  number: 0,
  integer: 0,
  boolean: true,
  array: [],
  object: {},
};

/** Why the rule would fail every run, or could never be true, given what its left may be. */
export function typeFault({ left, op, right }: Rule, possible: ValueType[]): string | null {
  if (op === "exists" || op === "is_empty" || right === undefined || right === null) return null;
  if (possible.length === 0 || JSON.stringify(right).includes("{{")) return null;

  if ((op === "eq" || op === "ne" || op === "in") && possible.every((it) => it.choices)) {
    const choices = possible.flatMap((it) => it.choices ?? []);
    const wanted = op === "in" && Array.isArray(right) ? right : [right];
    const stray = wanted.find((it) => it !== null && !choices.some((choice) => equals(choice, it)));
    if (stray !== undefined)
      return `${left} is never ${describe(stray)}. It is one of ${JSON.stringify(choices.slice(0, 20))}.`;
  }

  const types = possible.flatMap((it) => (it.types.length > 0 ? it.types : ["any"]));
  const samples = types.filter((type) => type !== "null").map((type) => own(SAMPLES, type));
  const fails = (it: Json | undefined): boolean =>
    it !== undefined && compare(op, it, right) === undefined;
  if (samples.length === 0 || !samples.every(fails)) return null;
  return `"${op}" cannot compare ${left}, which is of the type ${types[0]}, with ${describe(right)}.`;
}
