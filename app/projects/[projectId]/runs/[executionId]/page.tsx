import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { loadedRun } from "@/components/debugger/loaded-run";
import { outlineOf } from "@/components/debugger/run-outline";
import { RunScreen } from "@/components/debugger/run/run-screen";
import { RequestError } from "@/lib/contract/errors";
import { getExecutionSnapshot } from "@/lib/executions/read";
import { getTraceStart } from "@/lib/executions/read-trace";
import type { TraceView } from "@/lib/executions/trace-views";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { cancelRunAction } from "./actions";

interface RunPageProps {
  params: Promise<{ projectId: string; executionId: string }>;
}

const findRun = cache(async (projectId: string, id: string): Promise<TraceView> => {
  if ((await requireRole(projectId)) === "member") notFound();
  const trace = await orNotFound(getTraceStart(await requireActor(), id));
  return trace.run.project_id === projectId ? trace : notFound();
});

export async function generateMetadata({ params }: RunPageProps): Promise<Metadata> {
  const { projectId, executionId } = await params;
  return { title: `Run of ${(await findRun(projectId, executionId)).run.workflow_name}` };
}

export default async function RunPage({ params }: RunPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId, executionId } = await params;
  const start = await findRun(projectId, executionId);
  const { run } = start;
  // A run outlives its workflow.
  const [document, workflow] = await Promise.all([
    unlessRefused(getExecutionSnapshot(actor, run.id)),
    unlessRefused(findWorkflow(actor, run.workflow_id, "builder")),
  ]);
  return (
    <RunScreen
      key={run.id}
      initial={loadedRun(start, outlineOf(document ?? {}))}
      editable={workflow !== null}
      cancel={cancelRunAction}
    />
  );
}

async function unlessRefused<Value>(read: Promise<Value>): Promise<Value | null> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof RequestError) return null;
    throw error;
  }
}
