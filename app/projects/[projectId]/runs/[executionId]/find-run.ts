import { notFound } from "next/navigation";
import { cache } from "react";
import { orNotFound, requireActor, requireRole, unlessRefused } from "@/app/session";
import { type LoadedRun, loadedRun } from "@/components/debugger/loaded-run";
import { outlineOf } from "@/components/debugger/run-outline";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { getExecution, getExecutionSnapshot } from "@/lib/features/executions/read";
import { getTraceStart } from "@/lib/features/executions/read-trace";

export const findRun = cache(async (projectId: string, id: string): Promise<LoadedRun> => {
  if ((await requireRole(projectId)) === "member") notFound();
  const actor = await requireActor();
  const [start, document] = await Promise.all([
    orNotFound(getTraceStart(actor, id)),
    unlessRefused(getExecutionSnapshot(actor, id)),
  ]);
  if (start.run.project_id !== projectId) notFound();
  return loadedRun(start, outlineOf(document ?? {}));
});

/** For a member, who opens what they asked for, and not the runs that it started in its turn. */
export const findOwnRun = cache(async (projectId: string, id: string): Promise<ExecutionDetail> => {
  const run = await orNotFound(getExecution(await requireActor(), id));
  if (run.project_id !== projectId || run.parent_id) notFound();
  return run;
});
