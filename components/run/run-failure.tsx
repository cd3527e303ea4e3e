import type { ReactNode } from "react";
import { editorAddress, runAddress, settingsAddress } from "@/components/addresses";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { SPENDING_CAP } from "@/lib/core/errors";
import type { ExecutionSummary } from "@/lib/core/execution-views";

type FailedRun = Pick<ExecutionSummary, "id" | "project_id" | "workflow_id" | "status" | "error">;

interface RunFailureProps {
  execution: FailedRun;
  canBuild: boolean;
}

/** Why a final run has no answer, and where to go to mend that. */
export function RunFailure({ execution, canBuild }: RunFailureProps): ReactNode {
  const { status, error } = execution;
  if (status === "cancelled") {
    return (
      <p className="text-ink-muted">
        The run was stopped before it had an answer. Run it again when you are ready.
      </p>
    );
  }
  const where = error?.node_id && canBuild ? ` at “${error.node_id}”` : "";
  const remedy = remedyFor(execution);
  return (
    <Callout
      tone="danger"
      title={headline(execution) + where}
      action={
        canBuild && (
          <ButtonLink size="sm" href={remedy.href}>
            {remedy.label}
          </ButtonLink>
        )
      }
    >
      <p>{error?.message}</p>
      {!canBuild && error?.code !== SPENDING_CAP && (
        <p>Try again, and tell one of the project&apos;s builders if it keeps happening.</p>
      )}
    </Callout>
  );
}

function headline({ status, error }: FailedRun): string {
  if (status === "timed_out") return "The run ran out of time";
  if (error?.code === "budget_exceeded") return "The run used up its budget";
  if (error?.code === SPENDING_CAP) return "A spending cap stopped the run";
  if (error?.code === "invalid_output") return "The model's answer had the wrong form";
  return "The run failed";
}

function remedyFor({ id, project_id, workflow_id, error }: FailedRun): {
  label: string;
  href: string;
} {
  const models = settingsAddress(project_id, "models");
  if (error?.code === "no_model") return { label: "Connect a model", href: models };
  if (error?.code.startsWith("model_")) return { label: "Check the connection", href: models };
  const trace = runAddress(project_id, id);
  if (error?.code === "budget_exceeded" || error?.code === SPENDING_CAP)
    return { label: "See the usage", href: runAddress(project_id, id, id) };
  if (error?.code === "invalid_output") return { label: "See the replies", href: trace };
  return { label: "Edit the workflow", href: editorAddress(project_id, workflow_id) };
}
