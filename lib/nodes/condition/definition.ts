import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { closedObject } from "@/lib/core/parse";
import { ruleProblems } from "@/lib/core/workflow/rule";
import { ruleSchema } from "@/lib/core/workflow/rule-schema";
import { typeFault } from "./check-types";
import { kind, RESERVED_BRANCHES } from "./kind";

const config = nodeConfig({
  cases: z
    .array(
      closedObject({
        id: z.string().regex(/^\P{Cc}{1,100}$/u, "must be a name of 1 to 100 characters"),
        match: z.enum(["all", "any"]).default("all"),
        rules: z.array(ruleSchema).min(1),
      }),
    )
    .min(1)
    .describe(
      "Each has an `id`, which names its branch, `rules`, and a `match` of `all` or `any`.",
    ),
});

export type ConditionConfig = z.infer<typeof config>;

export const conditionDefinition: NodeDefinition<ConditionConfig> = {
  ...kind,
  config,
  check: ({ cases }) => {
    const taken = new Set(RESERVED_BRANCHES);
    return cases.flatMap(({ id, rules }, index) => {
      const problems = rules.flatMap((it, at) =>
        ruleProblems(it, `cases.${index}.rules.${at}.right`),
      );
      if (taken.has(id)) {
        const message = `The branch name "${id}" is taken. Give the case another.`;
        problems.push({ code: "duplicate_branch", message, path: `cases.${index}.id` });
      }
      taken.add(id);
      return problems;
    });
  },
  checkTypes: ({ cases }, typesOf) =>
    cases.flatMap(({ rules }, index) =>
      rules.flatMap((it, at) => {
        const message = typeFault(it, typesOf(it.left));
        const path = `cases.${index}.rules.${at}.right`;
        return message ? [{ code: "type_mismatch", message, path }] : [];
      }),
    ),
};
