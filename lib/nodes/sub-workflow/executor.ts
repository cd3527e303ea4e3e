import { childFailure } from "@/lib/ai/capabilities/child-failure";
import { admitCall } from "@/lib/ai/capabilities/node-call";
import type { NodeExecutor } from "@/lib/core/node-context";
import type { SubWorkflowConfig } from "./definition";

export const executor: NodeExecutor<SubWorkflowConfig> = {
  run: async ({ workflow_id, input, wait }, context) => {
    const given = context.scope.value(input);
    context.record.input(given);
    const child = { ...(await admitCall(context, workflow_id, given)), key: "child" };
    if (!wait) return { output: { execution_id: await context.startChild(child) } };
    const ending = await context.runChild({ ...child, signal: context.signal });
    if (ending.status !== "succeeded") throw childFailure(`"${child.pin.workflow_name}"`, ending);
    return { output: ending.output };
  },
};
