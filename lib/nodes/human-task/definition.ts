import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";
import { kind } from "./kind";

const HUNDRED_YEARS_IN_HOURS = 876_000;

const config = nodeConfig({
  title: z.string().min(1, "Say what is asked, such as: Approve this refund."),
  attachments: z.array(z.string()).max(100).default([]),
  assignee: z.string().nullish(),
  form: jsonObject.nullish(),
  timeout_hours: z.number().positive().max(HUNDRED_YEARS_IN_HOURS).nullish(),
  remind_every_hours: z.number().positive().max(HUNDRED_YEARS_IN_HOURS).nullish(),
  notify_workflow_id: z.string().min(1).nullish(),
});

export type HumanTaskConfig = z.infer<typeof config>;

export const humanTaskDefinition: NodeDefinition<HumanTaskConfig> = {
  ...kind,
  config,
  check: (config) => [...formProblems(config), ...assigneeProblems(config)],
};

function formProblems({ form }: HumanTaskConfig): ConfigProblem[] {
  const fault = form && inputSchemaFault(form);
  if (!fault) return [];
  return [{ code: "invalid_schema", message: `The form cannot be used: ${fault}.`, path: "form" }];
}

/** Whether an email is a member's is known only when the task is made. */
function assigneeProblems({ assignee }: HumanTaskConfig): ConfigProblem[] {
  if (!assignee || /@|\{\{|^\s*group:\s*\S|^\s*(member|builder|admin)\s*$/i.test(assignee))
    return [];
  const message =
    "The assignee must be a member's email, a group as in group:Finance, or a role: member, builder or admin.";
  return [{ code: "unknown_assignee", message, path: "assignee" }];
}
