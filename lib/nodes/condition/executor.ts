import type { NodeExecutor } from "@/lib/core/node-context";
import { holds } from "@/lib/core/workflow/apply-rule";
import type { Rule } from "@/lib/core/workflow/rule-schema";
import type { ConditionConfig } from "./definition";
import { ELSE_BRANCH } from "./kind";

export const executor: NodeExecutor<ConditionConfig> = {
  run: ({ cases }, { scope, previous }) => {
    const test = (rule: Rule): boolean => holds(rule, scope);
    const taken = cases.find(({ match, rules }) =>
      match === "all" ? rules.every(test) : rules.some(test),
    );
    return { output: previous, branch: taken?.id ?? ELSE_BRANCH };
  },
};
