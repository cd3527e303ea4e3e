import { own } from "@/lib/core/json";
import type { NodeExecutors } from "@/lib/core/node-context";
import { isHeld } from "@/lib/projects/hold";
import { followUpId, type Dbos } from "../dbos";
import { Journal } from "../records/journal";
import { runEvents } from "../records/run-events";
import { StepRecord, type RecordSoFar } from "../records/step-record";
import { loadEndedRun, query } from "../records/store";
import { RunOver } from "../run-over";
import { effectContext, type Checkpointer } from "./effects";

/** The input of the DBOS workflow that does a step's follow-up. */
export interface FollowUp {
  executionId: string;
  node: { id: string; type: string; position: number };
  recorded: RecordSoFar;
  payload: object;
}

const DUE = `
  SELECT s.id FROM steps s JOIN executions e ON e.id = s.execution_id
  WHERE e.finished_at IS NOT NULL AND (s.execution_id = ANY($1) AND s.type = ANY($2) OR s.id = ANY($3))`;

/**
 * Does the work that steps leave for after their run's end. A follow-up waits in memory while its
 * run is in this process. If the run leaves unfinished, it is cancelled until the run has ended.
 */
export class FollowUps {
  private readonly going = new Map<Journal, string>();
  private isStopped = false;

  constructor(
    private readonly processId: string,
    private readonly dbos: Dbos,
    private readonly executors: NodeExecutors,
    private readonly untilGone: (runId: string) => Promise<unknown>,
  ) {}

  /** The body of the DBOS workflow. */
  async run({ executionId, node, recorded, payload }: FollowUp): Promise<void> {
    const id = followUpId(recorded.place.id);
    await this.untilGone(executionId);
    const ended = !this.isStopped && (await loadEndedRun(executionId));
    if (this.isStopped) return;
    if (!ended) {
      await this.dbos.cancel(id);
      // The run may have ended just before the cancel, and found nothing to resume.
      return this.resume([executionId]);
    }
    const journal = new Journal(ended.run, this.processId, { isFollowUp: true });
    const record = new StepRecord(journal, node, undefined, recorded.place).continuing(recorded);
    const checkpointer: Checkpointer = (name, body) => this.dbos.step(name, journal.signal, body);
    const checkOwner = async (): Promise<void> => {
      await this.dropIfLost(journal, id);
      journal.signal.throwIfAborted();
    };
    this.going.set(journal, id);
    try {
      const context = effectContext(
        journal,
        record,
        node.id,
        "follow-up",
        checkpointer,
        checkOwner,
      );
      await own(this.executors, node.type)?.followUp?.(payload, ended.status, context);
      await journal.write();
      runEvents.emit("followedUp", executionId, record.id);
    } catch (error) {
      // It has been taken over, or its run erased.
      if (!(error instanceof RunOver)) throw error;
    } finally {
      journal.abandon();
      this.going.delete(journal);
    }
  }

  /** Resumes the cancelled follow-ups of those of the runs that have ended, or of all such runs. */
  async resume(runIds?: string[]): Promise<void> {
    const types = Object.keys(this.executors).filter((type) => this.executors[type]?.followUp);
    const stepIds = runIds || (await isHeld()) ? [] : await this.dbos.cancelledFollowUps();
    for (const { id } of await query<{ id: string }>(DUE, [runIds ?? [], types, stepIds]))
      await this.dbos.resumeIfCancelled(followUpId(id));
  }

  async dropLost(): Promise<void> {
    await Promise.all([...this.going].map(([journal, id]) => this.dropIfLost(journal, id)));
  }

  stop(): void {
    this.isStopped = true;
    for (const journal of this.going.keys()) journal.abandon();
  }

  private async dropIfLost(journal: Journal, id: string): Promise<void> {
    if (!(await this.dbos.isRunningHere(id))) journal.abandon();
  }
}
