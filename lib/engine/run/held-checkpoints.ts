// A run that has never begun has no checkpoint to play back, and its last result is stored with its
// end. So it holds each result until something more is about to happen, and only then gives it to DBOS.
import type { Dbos, OpenWorkflow } from "../dbos";
import type { Journal, Unstored } from "../records/journal";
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
  private isEnding = false;

  constructor(
    private readonly dbos: Dbos,
    private readonly journal: Journal,
  ) {
    journal.unstored = this;
  }

  async step<Result>(name: string, body: () => Promise<Result>): Promise<Result> {
    const { dbos, journal } = this;
    const { signal } = journal;
    this.release();
    if (dbos.holdsSteps) await unlessOver(new Promise(() => {}), signal);
    const result = Promise.resolve(this.storing).then(body);
    const checkpoint: Checkpoint = (this.held = { name, result });
    return dbos.inFlight(async () => {
      const text = JSON.stringify((await unlessOver(result, signal)) ?? null);
      if (this.held === checkpoint && text.length > LONGEST_HELD) this.release();
      if (checkpoint.stored) return (await checkpoint.stored) as Result;
      // A drain waits until the result is stored, one way or the other.
      const owed = new Promise<void>((resolve) => (checkpoint.onStored = resolve));
      dbos.inFlight(() => unlessOver(owed, signal)).catch(() => {});
      setImmediate(() => this.isEnding || this.store());
      // A copy, just as a replay would get.
      return JSON.parse(text) as Result;
    });
  }

  store(): Promise<void> | undefined {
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
