import { RequestError } from "@/lib/core/errors";
import { getExecution } from "@/lib/features/executions/read";
import type { UserActor } from "@/lib/platform/access/actor";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { openStored } from "./desk";
import { hide } from "./hidden";
import { startProposal } from "./proposals";
import { bounded } from "./try-draft";

const MOST_STEPS = 20;

/** The model is shown as much of the run as the builder is, and no more. */
export async function proposeFix(
  actor: UserActor,
  key: string,
  executionId: string,
  body: unknown,
): ReturnType<typeof startProposal> {
  const run = await getExecution(actor, executionId);
  const workflow = await findWorkflow(actor, run.workflow_id, "builder");
  if (run.status !== "failed" && run.status !== "timed_out")
    throw new RequestError(
      409,
      "not_failed",
      "This run has not failed, so there is nothing to fix.",
    );
  const { version, error, input, steps } = await hide(
    run,
    await openStored(actor, workflow.projectId, workflow.id),
  );
  const ran = steps.filter(({ status }) => status !== "skipped").slice(-MOST_STEPS);
  const text = JSON.stringify({
    version: version ?? "a draft",
    error,
    input: bounded(input),
    steps: ran.map(({ node_id, status, input, output, error }) => ({
      node: node_id,
      status,
      ...(error ? { error, input: bounded(input) } : { output: bounded(output) }),
    })),
  });
  const material = { title: "the failed run", text, execution_ids: [run.id] };
  return startProposal(actor, key, workflow.id, body, material);
}
