import type { WaitOutcome } from "@/lib/core/wait";
import { aboutRun, log } from "@/lib/platform/settings/log";
import type { Journal } from "../records/journal";
import type { StepRecord } from "../records/step-record";
import { RunOver } from "../run/run";
import { park, readSituation, type Blockers } from "./park";
import type { Waits } from "./waits";

/** Long enough for what follows at once on a result to have begun. */
const SETTLE_MS = 5;

/**
 * Knows what one DBOS workflow is doing, and notices when that is nothing but waiting. Only one of
 * its steps has effects at a time, so there is one step that can be blocked. It makes no query
 * until it is told that the run has something to do with a wait.
 */
export class Activity {
  private readonly going = new Set<string>();
  private readonly children = new Map<string, StepRecord>();
  private readonly open = new Map<string, [StepRecord, (outcome: WaitOutcome) => void]>();
  private readonly stopWatching: (() => void) | undefined;
  private working = 0;
  private changes = 0;
  private isAlert: boolean;
  private isLooking = false;
  private mustLook = false;
  private isClosed = false;

  constructor(
    private readonly journal: Journal,
    /** Null for a follow-up, which cannot wait. */
    private readonly waits: Waits | null,
  ) {
    this.isAlert = waits !== null && journal.run.wakes > 0;
    this.stopWatching = waits?.watch(journal.run.id, () => this.alert());
  }

  /** For each top-level step. Only the run's own workflow knows them all, so only it lets the run go. */
  step<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    this.going.add(id);
    return this.during(work, () => this.going.delete(id));
  }

  /** For anything else that a step does while it may also be waiting. */
  work<Result>(work: () => Promise<Result>): Promise<Result> {
    this.working += 1;
    return this.during(work, () => (this.working -= 1));
  }

  child<Result>(id: string, step: StepRecord, work: () => Promise<Result>): Promise<Result> {
    this.children.set(id, step);
    return this.during(work, () => this.children.delete(id));
  }

  /** The outcome of a stored wait. It never comes if the run is over or let go first. */
  outcomeOf(id: string, step: StepRecord): Promise<WaitOutcome> {
    this.isAlert = true;
    return this.during(
      () => new Promise((resolve) => this.open.set(id, [step, resolve])),
      () => this.open.delete(id),
    );
  }

  alert(): void {
    this.isAlert = true;
    this.mustLook = true;
    if (!this.isLooking) void this.keepLooking();
  }

  close(): void {
    this.isClosed = true;
    this.stopWatching?.();
  }

  private async during<Result>(work: () => Promise<Result>, end: () => void): Promise<Result> {
    this.noteChange();
    try {
      return await work();
    } finally {
      end();
      this.noteChange();
    }
  }

  private noteChange(): void {
    this.changes += 1;
    if (this.isAlert && this.working === 0) this.alert();
  }

  private async keepLooking(): Promise<void> {
    this.isLooking = true;
    while (this.mustLook) {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      this.mustLook = false;
      if (this.isClosed || this.journal.signal.aborted) return;
      // The sweep makes up for a look that fails.
      await this.look().catch((err: unknown) => {
        if (!(err instanceof RunOver))
          log().error({ err, ...aboutRun(this.journal.run) }, "Could not check a run's waits");
      });
    }
    this.isLooking = false;
  }

  private async look(): Promise<void> {
    const { journal, waits, changes } = this;
    const { run } = journal;
    const step = [...this.open.values()][0]?.[0] ?? [...this.children.values()][0];
    const blockers: Blockers | null = step
      ? { stepId: step.id, waitIds: [...this.open.keys()], childIds: [...this.children.keys()] }
      : null;
    const going = [...this.going];
    const seen = await readSituation(run, blockers, step ? [...going, step.id] : going);
    if (seen.isStale) return journal.letGo();
    for (const [id, outcome] of seen.closed) this.open.get(id)?.[1](outcome);

    const isCurrent = (): boolean => this.changes === changes && this.working === 0;
    const isWaiting = (id: string): boolean => seen.waitingSteps.includes(id);
    const mustMark = step && seen.isBlocked && !isWaiting(step.id);
    if (!isCurrent() || !(mustMark || (going.length > 0 && going.every(isWaiting)))) return;
    step?.begin();
    await journal.write();
    const parked = await park(run, { blockers, going, isCurrent });
    if (parked === "run") journal.letGo();
    // The run above is the last but one of its lineage.
    if (parked !== "nothing")
      waits?.stir([run.id, ...(parked === "run" ? run.lineage.slice(-2, -1) : [])]);
  }
}
