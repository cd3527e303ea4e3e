import { atTime } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type {
  ChildRequest,
  DetachedChildRequest,
  Ending,
  NodeExecutors,
} from "@/lib/core/node-context";
import type { Analysis } from "@/lib/core/workflow/analyze";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { handUpFiles } from "@/lib/files/stored/child-results";
import { isPassingFault, throughOutage } from "@/lib/platform/db/outage";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { detached } from "../dbos";
import { storeComputedRoot } from "../records/computed-roots";
import { cancelled, stopped, timedOut } from "../records/end-run";
import { Journal } from "../records/journal";
import { loadKeptOutcomes } from "../records/kept-outcomes";
import type { Run } from "../records/run";
import { runEvents } from "../records/run-events";
import { StepRecord, type StepOutcome } from "../records/step-record";
import { insertRun, loadOwnRun, type Origin } from "../records/store";
import { RunOver, unlessOver } from "../run-over";
import { Activity } from "../waits/activity";
import { awaitOutcome } from "../waits/await-outcome";
import type { Endings } from "../waits/endings";
import { withinBudget } from "./budget";
import { childRun } from "./child-run";
import { compute, isPure } from "./compute";
import { stepFailure } from "./effects";
import type { FollowUps } from "./follow-up";
import { HeldCheckpoints } from "./held-checkpoints";
import { inlineNodes } from "./inline-nodes";
import { runStep, type Step, type StepServices } from "./run-step";
import { walkGraph, type NodeInput } from "./walk-graph";

export interface Registry {
  executors: NodeExecutors;
  loadSnapshot: (id: string) => Promise<Analysis>;
  loadVariables: (run: Run, names: string[] | "all") => Promise<JsonObject>;
}

interface Services extends Registry, Pick<StepServices, "dbos" | "live" | "waits"> {
  processId: string;
  endings: Endings;
  followUps: FollowUps;
  onRootsChange: () => void;
}

/** Runs executions in this process. */
export class Runner {
  /** The runs in this process's memory. */
  readonly held = new Map<string, Journal>();
  /** How many of them are roots. Only those take a slot: a child must never queue behind its parent. */
  roots = 0;
  private readonly stepServices: StepServices;
  private isStopped = false;

  constructor(private readonly services: Services) {
    this.stepServices = {
      ...services,
      runChild: (step, child) => this.runChild(step, child),
      startChild: (step, child) => this.startChild(step, child),
    };
  }

  /** Stores a root run and sets it going. False if it was stored before. */
  async start(planned: Run, origin: Origin): Promise<boolean> {
    const run = await this.withOwnSettings(planned);
    const computed = origin.onComputed && !origin.queued && (await this.compute(run, origin));
    const view = computed && (await storeComputedRoot(computed));
    if (!view) return this.storeAndLaunch(run, origin);
    runEvents.emit("ended", [run.id], "succeeded");
    origin.onComputed?.(view);
    return true;
  }

  /** For a run that is this process's. Safe to call if it is already going. `isNew` if it has never begun. */
  launch(run: Run, isNew = false): void {
    const earlier = this.held.get(run.id);
    if (this.isStopped || (earlier && earlier.run.epoch >= run.epoch)) return;
    earlier?.abandon();
    const { processId, live } = this.services;
    const journal = new Journal(run, processId, { onWrite: () => live.noteRecords(run.id) });
    this.held.set(run.id, journal);
    this.countRoot(run, 1);
    void this.execute(journal, isNew)
      .catch((err: unknown) => log().error({ err, ...aboutRun(run) }, "Could not run an execution"))
      // The next copy in this epoch must see all that this one has stored.
      .then(() => journal.sent)
      .finally(() => {
        if (this.held.get(run.id) === journal) this.held.delete(run.id);
        this.countRoot(run, -1);
      });
  }

  /** Launches a stored run, if it is unfinished and this process's. */
  async resume(id: string): Promise<void> {
    const run = await loadOwnRun(id, this.services.processId);
    if (run) this.launch(run);
  }

  /** Calls back at the run's end, in any process. Returns the way to stop watching. */
  watch(id: string, watcher: (ending: Ending) => void): () => void {
    const stopWatching = this.services.endings.watch(id, watcher);
    if (!this.isGoing(id)) this.services.endings.checkSoon(id);
    return stopWatching;
  }

  /** Then this process will be the first to know when the run ends or is parked. */
  isGoing(id: string): boolean {
    return this.held.get(id)?.signal.aborted === false;
  }

  async isPure(run: Run): Promise<boolean> {
    return isPure((await this.snapshotOf(run)).graph);
  }

  /** Drops every run from memory, and leaves what is stored for the next process. */
  stop(): void {
    this.isStopped = true;
    for (const journal of this.held.values()) journal.abandon();
  }

  private countRoot(run: Run, change: number): void {
    if (run.id !== run.rootId) return;
    this.roots += change;
    this.services.onRootsChange();
  }

  private async storeAndLaunch(run: Run, origin: Origin, signal?: AbortSignal): Promise<boolean> {
    const isNew = await insertRun(run, origin, this.services.processId);
    // Its caller has given up and is about to cancel it, or it awaits its turn.
    if (signal?.aborted || origin.queued) return isNew;
    if (isNew) this.launch(run, true);
    // If the reply to storing it was lost, it has never begun.
    else await this.resume(run.id);
    return isNew;
  }

  private async runChild(
    { journal, activity, record }: Step,
    child: ChildRequest,
  ): Promise<Ending> {
    const planned = childRun(journal.run, record, child);
    const deadline = Math.min(
      journal.run.deadline,
      planned.startedAt + (child.timeoutMs ?? Infinity),
    );
    return activity.child(record, planned.id, async () => {
      const run = child.isParked ? planned : await this.withOwnSettings({ ...planned, deadline });
      const computed = !child.signal.aborted && (await this.compute(run, child));
      if (computed && (await journal.writeChild(computed))) {
        runEvents.emit("ended", [run.id], "succeeded");
        journal.noteProgress();
        return computed.ending;
      }
      // The step's row must exist to read `waiting`.
      record.begin();
      await journal.write();
      const isNew = !child.isParked && (await this.storeAndLaunch(run, child, child.signal));
      const ending = await this.waitForChild(run.id, child.signal, journal.signal);
      journal.signal.throwIfAborted();
      await handUpFiles(run.id, journal.run.id, ending.output);
      if (isNew) journal.noteProgress();
      return ending;
    });
  }

  private startChild(
    { journal, activity, record }: Step,
    child: DetachedChildRequest,
  ): Promise<string> {
    return activity.work(record, async () => {
      const run = await this.withOwnSettings(childRun(journal.run, record, child));
      await journal.write();
      if (await this.storeAndLaunch(run, { ...child, detached: true })) journal.noteProgress();
      return run.id;
    });
  }

  private async compute(run: Run, origin: Origin): ReturnType<typeof compute> {
    if (!(await this.isPure(run))) return null;
    return compute(run, origin, (journal) =>
      this.walk(journal, new Activity(journal, this.services.waits)),
    );
  }

  /** Adds what the run's own document asks for: its budget, and the variables that it reads. */
  private async withOwnSettings(run: Run): Promise<Run> {
    const { name, budget, variables } = await this.snapshotOf(run);
    const own = budget ? [{ ...budget, executionId: run.id, workflowName: name }] : [];
    const read = (): Promise<JsonObject> => this.services.loadVariables(run, variables);
    const vars = variables.length > 0 ? await throughOutage(read) : {};
    return { ...run, budgets: [...run.budgets, ...own], vars };
  }

  private waitForChild(id: string, signal: AbortSignal, over: AbortSignal): Promise<Ending> {
    let stopWatching = (): void => {};
    const ending = new Promise<Ending>((resolve) => (stopWatching = this.watch(id, resolve)));
    return awaitOutcome(ending, { signal, over }, ({ message }) =>
      this.services.endings.stop(id, cancelled(`Its caller gave up: ${message}`)),
    ).finally(stopWatching);
  }

  private async execute(journal: Journal, isNew: boolean): Promise<void> {
    const { run } = journal;
    const { dbos, endings, waits, followUps } = this.services;
    const activity = new Activity(journal, waits);
    const end = async (ending: Ending): Promise<void> => {
      const ended = await journal.end(ending);
      await (ended.length > 0 ? endings.announce(ended, ending) : endings.check([run.id]));
      // Only a run that has left a process's memory before, itself or below, has cancelled follow-ups.
      if (!isNew || ended.length > 1) await followUps.resume([run.id, ...ended]);
    };
    const held = isNew ? new HeldCheckpoints(dbos, journal) : undefined;
    const walkToEnd = async (): Promise<void> =>
      end(await withinBudget(journal, await this.walk(journal, activity, held)));
    const cleanUps = [
      endings.watch(run.id, () => journal.abandon()),
      waits.watch(run.id, () => activity.alert()),
      atTime(run.deadline, () => void end(timedOut(run)).catch(() => {})),
    ];
    try {
      // With no effect there is nothing to checkpoint: after a crash it is simply walked again.
      if (await this.isPure(run)) await walkToEnd();
      else if (held) await unlessOver(detached(walkToEnd), journal.signal);
      else await dbos.run("execution", run.id, journal, walkToEnd);
    } catch (error) {
      // A run that an outage has cut short is launched again by the next sweep.
      if (error instanceof RunOver || journal.signal.aborted || isPassingFault(error)) return;
      const { code, message } = stepFailure(error, journal);
      await endings.stop(run.id, stopped("failed", code, message));
    } finally {
      journal.abandon();
      for (const cleanUp of cleanUps) cleanUp();
    }
  }

  private async walk(
    journal: Journal,
    activity: Activity,
    held?: HeldCheckpoints,
  ): Promise<Ending> {
    const { graph, problems } = await this.snapshotOf(journal.run);
    if (!graph) {
      const message = `The pinned version no longer validates: ${problems[0]?.message}`;
      throw new StepError("configuration_error", message);
    }
    const inline = inlineNodes(graph);
    const kept = held || isPure(graph) ? null : await loadKeptOutcomes(journal.run.id);
    const runNode = async (node: GraphNode, input: NodeInput): Promise<StepOutcome> => {
      const record = new StepRecord(journal, node, input.previous);
      const outcome = kept?.get(record.id);
      if (outcome && "output" in outcome) journal.count(outcome.output);
      if (outcome) return outcome;
      const step = { journal, activity, graph, node, input, record };
      const run = (more?: Partial<Step>): Promise<StepOutcome> =>
        runStep({ ...step, ...more, services: this.stepServices, assignment: null });
      if (node.definition.pure || inline.has(node)) return run({ held });
      await held?.store();
      return this.services.dbos.run("branch", record.id, journal, async () => {
        const result = await run();
        // A branch that has kept its outcome is not replayed, so its records must be stored first.
        await journal.write();
        return result;
      });
    };
    return walkGraph(graph, journal.run.input, {
      skip: (node) => new StepRecord(journal, node).skip(),
      run: (node, input) => activity.step(node.position, () => runNode(node, input)),
    });
  }

  private snapshotOf(run: Run): Promise<Analysis> {
    return throughOutage(() => this.services.loadSnapshot(run.snapshotId));
  }
}
