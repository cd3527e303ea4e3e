import type { Json } from "@/lib/core/json";
import type { WaitOutcome } from "@/lib/core/wait";
import { throughOutage } from "@/lib/platform/db/outage";
import { aboutRun, log } from "@/lib/platform/settings/log";
import type { Journal } from "../records/journal";
import type { StepRecord } from "../records/step-record";
import { RunOver } from "../run-over";
import { park, readWaitState, type WaitState } from "./park";
import type { Waits } from "./waits";

/** Long enough for what follows at once on a result to have begun. */
const SETTLE_MS = 5;

/** What a top-level step is doing, together with the steps that it runs. */
class StepActivity {
  working = 0;
  /** The run's count of changes at this step's last. */
  changedAt = 0;
  readonly waits = new Map<string, (outcome: WaitOutcome) => void>();
  readonly children = new Set<string>();

  isBlockedBy(blocking: Set<string>): boolean {
    const awaited = [...this.waits.keys(), ...this.children];
    return this.working === 0 && awaited.length > 0 && awaited.every((id) => blocking.has(id));
  }
}

/**
 * Knows what a run's steps are doing, and parks the run when that is nothing but waiting. It makes
 * no query until it is told that the run has something to do with a wait.
 */
export class Activity {
  /** By position. */
  private readonly steps = new Map<number, StepActivity>();
  private changes = 0;
  private isAlert: boolean;
  private isLooking = false;
  private mustLook = false;

  constructor(
    private readonly journal: Journal,
    private readonly waits: Waits,
  ) {
    this.isAlert = journal.run.epoch > 0;
  }

  /** For each top-level step. */
  step<Result>(position: number, work: () => Promise<Result>): Promise<Result> {
    const step = new StepActivity();
    this.steps.set(position, step);
    return this.during(step, work, () => this.steps.delete(position));
  }

  /** For anything else that a step does while it may also be waiting. */
  work<Result>(record: StepRecord, work: () => Promise<Result>): Promise<Result> {
    const step = this.of(record);
    step.working += 1;
    return this.during(step, work, () => (step.working -= 1));
  }

  child<Result>(record: StepRecord, id: string, work: () => Promise<Result>): Promise<Result> {
    const step = this.of(record);
    step.children.add(id);
    return this.during(step, work, () => step.children.delete(id));
  }

  /** The outcome of a stored wait. It never comes if the run is over or parked first. */
  outcomeOf(record: StepRecord, id: string): Promise<WaitOutcome> {
    const step = this.of(record);
    this.isAlert = true;
    const outcome = new Promise<WaitOutcome>((resolve) => step.waits.set(id, resolve));
    return this.during(
      step,
      () => outcome,
      () => step.waits.delete(id),
    );
  }

  alert(): void {
    this.isAlert = true;
    this.mustLook = true;
    if (!this.isLooking) void this.keepLooking();
  }

  /** What a step leaves going after its end holds nothing up. */
  private of(record: StepRecord): StepActivity {
    return this.steps.get(record.place.position) ?? new StepActivity();
  }

  private async during<Result>(
    step: StepActivity,
    work: () => Promise<Result>,
    end: () => void,
  ): Promise<Result> {
    this.noteChange(step);
    try {
      return await work();
    } finally {
      end();
      this.noteChange(step);
    }
  }

  private noteChange(step: StepActivity): void {
    step.changedAt = ++this.changes;
    if (this.isAlert && step.working === 0) this.alert();
  }

  private async keepLooking(): Promise<void> {
    this.isLooking = true;
    while (this.mustLook && !this.journal.signal.aborted) {
      this.mustLook = false;
      // The sweep makes up for a look that fails.
      await this.look(this.changes).catch((err: unknown) => {
        if (!(err instanceof RunOver))
          log().error({ err, ...aboutRun(this.journal.run) }, "Could not check a run's waits");
      });
    }
    this.isLooking = false;
  }

  /** A step that changes after `settledAt` is left to the next look. */
  private async look(settledAt: number): Promise<void> {
    const { journal, steps } = this;
    const { run } = journal;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    journal.signal.throwIfAborted();
    const waits = new Map([...steps.values()].flatMap((step) => [...step.waits]));
    const childIds = [...steps.values()].flatMap((step) => [...step.children]);
    if (waits.size + childIds.length === 0) return;
    const blockers = { waitIds: [...waits.keys()], childIds };
    const state = await throughOutage(() => readWaitState(run, blockers));
    for (const { id, status, answer } of state.closed)
      waits.get(id)?.({ status, answer: JSON.parse(answer ?? "null") as Json });

    const findBlocked = (seen: WaitState): { positions: number[]; areAll: boolean } => {
      const blocking = new Set(seen.blocking);
      const positions = [...steps]
        .filter(([, step]) => step.changedAt <= settledAt && step.isBlockedBy(blocking))
        .map(([position]) => position);
      return { positions, areAll: positions.length > 0 && positions.length === steps.size };
    };
    const { positions, areAll } = findBlocked(state);
    if (!areAll && positions.every((position) => state.marked.includes(position))) return;
    await journal.write();
    const parked = await park(run, blockers, findBlocked);
    if (parked === "run") journal.abandon();
    // The run above is the last but one of its lineage.
    if (parked !== "nothing")
      this.waits.notify([run.id, ...(parked === "run" ? run.lineage.slice(-2, -1) : [])]);
  }
}
