import { own } from "@/lib/core/json";
import type { Ending, NodeExecutors } from "@/lib/core/node-context";
import { Journal } from "../records/journal";
import { runEvents } from "../records/run-events";
import { StepRecord, type RecordSoFar } from "../records/step-record";
import { loadRun } from "../records/store";
import { FOLLOW_UP_SUFFIX } from "../waits/shelve";
import { effectContext } from "./effects";
import { RunOver } from "./run";

/** The input of the DBOS workflow that does a step's follow-up. */
export interface FollowUp {
  executionId: string;
  node: { id: string; type: string; position: number };
  recorded: RecordSoFar;
  payload: object;
}

export function followUpId(stepId: string): string {
  return stepId + FOLLOW_UP_SUFFIX;
}

/** Waits for the run to end, however that comes about, and then hands the payload back to its node. */
export async function runFollowUp(
  { executionId, node, recorded, payload }: FollowUp,
  executors: NodeExecutors,
  executorId: string,
  endOf: (id: string) => Promise<Ending>,
): Promise<void> {
  const { status } = await endOf(executionId);
  const run = await loadRun(executionId, { orEnded: true });
  if (!run) return;
  const journal = new Journal(run, executorId, null);
  const record = new StepRecord(journal, node, undefined, recorded.place).continuing(recorded);
  try {
    await own(executors, node.type)?.followUp?.(
      payload,
      status,
      effectContext(journal, record, node.id, "follow-up"),
    );
    await journal.write();
    runEvents.emit("followedUp", executionId, record.id);
  } catch (error) {
    // The run has been erased meanwhile.
    if (!(error instanceof RunOver)) throw error;
  } finally {
    journal.close();
  }
}
