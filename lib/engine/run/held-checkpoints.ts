// A run that has never begun has no checkpoint to play back, so it holds each result until something
// more is about to happen. If its own records store the result by then, DBOS need not.
import type { Dbos, OpenWorkflow } from "../dbos";
import type { Journal, Unstored } from "../records/journal";
import type { StepRecord } from "../records/step-record";
import { unlessOver } from "../run-over";

/** A longer result is stored at once, as holding it would take another copy. */
const LONGEST_HELD = 64 * 1024;

interface Checkpoint {
  name: string;
  result: Promise<unknown>;
  /** Set when its run goes on with a result that is not stored yet. */
  onStored?: () => void;
  stored?: Promise<unknown>;
}

/** The checkpoints of a new run's own workflow, with the names and the order that a replay expects. */
export class HeldCheckpoints implements Unstored {
  private workflow: Promise<OpenWorkflow> | undefined;
  /** The latest, unless DBOS has been told of it. */
  private held: Checkpoint | undefined;
  /** Of the result that was handed out before it was stored. There is at most one. */
  private storing: Promise<void> | undefined;
  /** Of the record that stands for a checkpoint, until it is stored. */
  private onRecorded: (() => void) | undefined;
  private takenInStep = 0;
  private isEnding = false;

  constructor(
    private readonly dbos: Dbos,
    private readonly journal: Journal,
  ) {
    journal.unstored = this;
  }

  async step<Result>(name: string, body: () => Promise<Result>, isEffect = false): Promise<Result> {
    const { dbos, journal } = this;
    const { signal } = journal;
    this.release();
    this.takenInStep += 1;
    if (dbos.holdsSteps) await unlessOver(new Promise(() => {}), signal);
    const result = Promise.resolve(isEffect ? this.storing : this.store()).then(body);
    const checkpoint: Checkpoint = (this.held = { name, result });
    return dbos.inFlight(async () => {
      const text = JSON.stringify((await unlessOver(result, signal)) ?? null);
      if (this.held === checkpoint && text.length > LONGEST_HELD) this.release();
      if (checkpoint.stored) return (await checkpoint.stored) as Result;
      // A drain waits until the result is stored, one way or the other.
      const owed = new Promise<void>((resolve) => (checkpoint.onStored = resolve));
      dbos.inFlight(() => unlessOver(owed, signal)).catch(() => {});
      setImmediate(() => this.isEnding || this.store().catch(() => {}));
      // A copy, just as a replay would get.
      return JSON.parse(text) as Result;
    });
  }

  /** Call it as a top-level step finishes. If it has one result, its record will do for a checkpoint. */
  endStep(record: StepRecord): void {
    if (this.takenInStep === 1 && this.held?.onStored) {
      this.onRecorded = this.held.onStored;
      this.held = undefined;
      record.standForCheckpoint();
    }
    this.takenInStep = 0;
  }

  /** Resolves when every result that the run has gone on with is stored, in one way or the other. */
  async store(): Promise<void> {
    const { onRecorded } = this;
    await this.checkpoint();
    if (!onRecorded) return;
    await this.journal.settle();
    onRecorded();
    if (this.onRecorded === onRecorded) this.onRecorded = undefined;
  }

  checkpoint(): Promise<void> | undefined {
    if (this.held?.onStored) this.release();
    return this.storing;
  }

  noteEnding(): void {
    this.isEnding = true;
  }

  private release(): void {
    const { dbos, journal, held } = this;
    const { signal } = journal;
    if (!held || signal.aborted) return;
    this.held = undefined;
    this.workflow ??= dbos.open(journal.run.id, signal);
    const stored = this.workflow.then((within) =>
      within(() => dbos.keep(held.name, signal, () => held.result)),
    );
    held.stored = stored.catch(() => {
      // If the run is still this process's, a sweep starts it again in the ordinary way.
      journal.abandon();
      throw signal.reason;
    });
    if (held.onStored)
      this.storing = held.stored.then(() => {
        this.storing = undefined;
        held.onStored?.();
      });
    (held.onStored ? this.storing : held.stored)?.catch(() => {});
  }
}
