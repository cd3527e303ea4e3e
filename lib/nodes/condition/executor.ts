import type { NodeExecutor } from "@/lib/core/node-context";
import type { ConditionConfig, Rule } from "./definition";
import { ELSE_BRANCH } from "./kind";
import { holds } from "./rules";

export const executor: NodeExecutor<ConditionConfig> = {
  run: ({ cases }, { scope, previous }) => {
    const test = (rule: Rule): boolean => holds(rule, scope);
    const taken = cases.find(({ match, rules }) =>
      match === "all" ? rules.every(test) : rules.some(test),
    );
    return { output: previous, branch: taken?.id ?? ELSE_BRANCH };
  },
};
