import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { requireActor, requireRole, unlessRefused } from "@/app/session";
import { RunScreen } from "@/components/debugger/run/run-screen";
import { OwnRun } from "@/components/run/own-run";
import { authorizeExecution } from "@/lib/features/executions/read";
import { getRehearsal } from "@/lib/features/executions/read-rehearsal";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { findOwnRun, findRun } from "./find-run";

export async function generateMetadata({
  params,
}: ProjectPageProps<"executionId">): Promise<Metadata> {
  const { projectId, executionId } = await params;
  const run =
    (await requireRole(projectId)) === "member"
      ? await findOwnRun(projectId, executionId)
      : (await findRun(projectId, executionId)).run;
  return { title: `Run of ${run.workflow_name}` };
}

export default async function RunPage({
  params,
}: ProjectPageProps<"executionId">): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId, executionId } = await params;
  if ((await requireRole(projectId)) === "member")
    return <OwnRun initial={await findOwnRun(projectId, executionId)} />;
  const initial = await findRun(projectId, executionId);
  const { run } = initial;
  // A run outlives its workflow, and a replay its original.
  const [workflow, note, original] = await Promise.all([
    unlessRefused(findWorkflow(actor, run.workflow_id, "builder")),
    getRehearsal(actor, run.id),
    run.replay_of && unlessRefused(authorizeExecution(actor, run.replay_of)),
  ]);
  return (
    <RunScreen
      key={run.id}
      initial={initial}
      editable={workflow !== null}
      rehearsed={{ note, hasOriginal: Boolean(original) }}
    />
  );
}
