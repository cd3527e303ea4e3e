import { notFound } from "next/navigation";
import { cache } from "react";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { type LoadedRun, loadedRun } from "@/components/debugger/loaded-run";
import { outlineOf } from "@/components/debugger/run-outline";
import { RequestError } from "@/lib/core/errors";
import { getExecutionSnapshot } from "@/lib/features/executions/read";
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

export async function unlessRefused<Value>(read: Promise<Value>): Promise<Value | null> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof RequestError) return null;
    throw error;
  }
}
