import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";
import { kind } from "./kind";

const HUNDRED_YEARS_IN_HOURS = 876_000;

const config = nodeConfig({
  title: z
    .string()
    .min(1, "Say what is asked, such as: Approve this refund.")
    .describe("What is asked. It may hold references, as `description` may."),
  attachments: z
    .array(z.string())
    .max(100)
    .default([])
    .describe("References to files that the assignee may download."),
  assignee: z
    .string()
    .nullish()
    .describe("A member's email, a role or `group:Name`. Without it, the admins are asked."),
  form: jsonObject.nullish().describe("A schema like Start's, for the values to fill in."),
  timeout_hours: z
    .number()
    .positive()
    .max(HUNDRED_YEARS_IN_HOURS)
    .nullish()
    .describe("Without it, the task waits for ever."),
  remind_every_hours: z
    .number()
    .positive()
    .max(HUNDRED_YEARS_IN_HOURS)
    .nullish()
    .describe("Without it, there are no reminders."),
  notify_workflow_id: z
    .string()
    .min(1)
    .nullish()
    .describe("A workflow that is run with the task's `title`, `assignee` and `url`."),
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
