import type { Logger } from "pino";
import { processWide } from "@/lib/core/process-wide";

export const { get: log, set: setLog } = processWide<Logger>("log");

/** The fields of every line about a run. */
export function aboutRun(run: { id: string; rootId: string; projectId: string }): object {
  return { execution_id: run.id, root_id: run.rootId, project_id: run.projectId };
}
