import { atTime, MINUTE_MS } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type {
  ChildRequest,
  DetachedChildRequest,
  Ending,
  NodeExecutors,
} from "@/lib/core/node-context";
import type { Analysis } from "@/lib/core/workflow/analyze";
import type { Graph, GraphNode } from "@/lib/core/workflow/graph";
import { handUpFiles } from "@/lib/files/stored/child-results";
import { throughOutage } from "@/lib/platform/db/outage";
import { derivedId } from "@/lib/platform/ids";
import { aboutRun, log } from "@/lib/platform/settings/log";
import type { Slots } from "../cluster/slots";
import { isTakenOver, registerDurable, resultOf } from "../durability";
import type { Live } from "../live/live";
import { storeComputedRoot } from "../records/computed-roots";
import { stopped, type Endings } from "../records/endings";
import { Journal } from "../records/journal";
import { runEvents } from "../records/run-events";
import { StepRecord } from "../records/step-record";
import { claimRun, insertRun, loadRun, type Origin } from "../records/store";
import type { Waits } from "../waits/waits";
import { withinBudget } from "./budget";
import { childRun } from "./child-run";
import { compute, isPure } from "./compute";
import { stepFailure } from "./effects";
import { runFollowUp, type FollowUp } from "./follow-up";
import { inlineNodes } from "./inline-nodes";
import { RunOver, unlessOver, type Run } from "./run";
import { runStep, type StepServices } from "./run-step";
import { walkGraph, type Arrival, type StepOutcome } from "./walk-graph";

export interface Registry {
  executors: NodeExecutors;
  loadSnapshot: (id: string) => Promise<Analysis>;
  loadVariables: (projectId: string, names: string[] | "all") => Promise<JsonObject>;
}

interface Branch {
  executionId: string;
  nodeId: string;
  arrival: Arrival;
}

export function timedOut({
  startedAt,
  deadline,
  waitedMs,
}: Pick<Run, "startedAt" | "deadline" | "waitedMs">): Ending {
  const minutes = Number(((deadline - startedAt - waitedMs) / MINUTE_MS).toFixed(3));
  return stopped("timed_out", "timed_out", `The run did not finish within its ${minutes} minutes.`);
}

/** Runs executions in this process. */
export class Runner implements StepServices {
  readonly executors: NodeExecutors;
  readonly waits: Waits;
  /** Hands a new run to its DBOS workflow, whose stored input is the id alone. */
  private readonly launching = new Map<string, { run: Run; isNew: boolean }>();
  private readonly executing = new Map<string, Run>();
  private readonly startDurably = registerDurable("execution", (id: string) => this.resume(id));
  private readonly startBranch = registerDurable("branch", (branch: Branch) =>
    this.runBranch(branch),
  );
  readonly startFollowUp = registerDurable("follow-up", (followUp: FollowUp) =>
    runFollowUp(followUp, this.executors, this.executorId, (id) => this.endOf(id)),
  );

  constructor(
    private readonly registry: Registry,
    private readonly executorId: string,
    private readonly endings: Endings,
    readonly live: Live,
    private readonly slots: Slots,
  ) {
    this.executors = registry.executors;
    this.waits = endings.waits;
  }

  /** Stores the run and sets it going. False if it was stored before. */
  async start(planned: Run, origin: Origin, signal?: AbortSignal): Promise<boolean> {
    const run = await throughOutage(() => this.withOwnSettings(planned));
    if (await this.computeRoot(run, origin)) return true;
    const isNew = await insertRun(run, origin, this.executorId);
    // Its caller has given up and is about to cancel it, or it awaits its turn.
    if (signal?.aborted || origin.queued) return isNew;
    // One that was stored just before a crash, or whose reply was lost, may never have begun.
    const stored = isNew ? run : await loadRun(run.id);
    if (stored) this.launch(stored, isNew);
    return isNew;
  }

  /** Safe to call for a run that is already going, here or elsewhere. */
  launch(run: Run, isNew = false): void {
    const copies = [this.launching.get(run.id)?.run, this.executing.get(run.id)];
    if (copies.some((copy) => copy && copy.wakes >= run.wakes)) return;
    const launching = { run, isNew };
    this.launching.set(run.id, launching);
    const release = this.slots.hold(run);
    void this.begin(run)
      .finally(release)
      .catch((err: unknown) => log().error({ err, ...aboutRun(run) }, "Could not run an execution"))
      .finally(() => this.launching.get(run.id) === launching && this.launching.delete(run.id));
  }

  /** Returns the way to stop watching. */
  watch(id: string, watcher: (ending: Ending) => void): () => void {
    const stopWatching = this.endings.watch(id, watcher);
    // If this fails, the sweeper's next check does the same.
    if (!this.isHere(id)) this.endings.check([id]).catch(() => {});
    return stopWatching;
  }

  async runChild(journal: Journal, step: StepRecord, child: ChildRequest): Promise<Ending> {
    const { run } = journal;
    const planned = childRun(run, step, child);
    const { id, startedAt } = planned;
    const deadline = Math.min(run.deadline, startedAt + (child.timeoutMs ?? Infinity));
    return journal.activity.child(id, step, async () => {
      const computed = await this.computeChild(journal, { ...planned, deadline }, child);
      if (computed) return computed;
      await journal.write();
      const isNew = await this.start({ ...planned, deadline }, child, child.signal);
      const ending = await this.waitForChild(id, child.signal, journal.signal);
      journal.signal.throwIfAborted();
      await handUpFiles(id, run.id, ending.output);
      if (isNew) journal.noteProgress();
      return ending;
    });
  }

  async startChild(
    journal: Journal,
    step: StepRecord,
    child: DetachedChildRequest,
  ): Promise<string> {
    const planned = childRun(journal.run, step, child);
    await journal.write();
    if (await journal.activity.work(() => this.start(planned, { ...child, detached: true })))
      journal.noteProgress();
    return planned.id;
  }

  /** False if the run must be started in the ordinary way. */
  private async computeRoot(run: Run, origin: Origin): Promise<boolean> {
    if (!origin.onComputed || origin.queued) return false;
    const computed = await this.compute(run, origin);
    const view = computed && (await storeComputedRoot(computed));
    if (!view) return false;
    runEvents.emit("ended", [run.id], "succeeded");
    origin.onComputed(view);
    return true;
  }

  /** Null if the child must be started in the ordinary way, which also finds one stored before. */
  private async computeChild(
    journal: Journal,
    run: Run,
    child: ChildRequest,
  ): Promise<Ending | null> {
    const computed = !child.signal.aborted && (await this.compute(run, child));
    if (!computed || !(await journal.writeChild(computed))) return null;
    runEvents.emit("ended", [run.id], "succeeded");
    journal.noteProgress();
    return computed.ending;
  }

  private async compute(run: Run, origin: Origin): ReturnType<typeof compute> {
    const { graph } = await throughOutage(() => this.registry.loadSnapshot(run.snapshotId));
    if (!graph || !isPure(graph)) return null;
    // A root has its settings already.
    const whole =
      run.id === run.rootId ? run : await throughOutage(() => this.withOwnSettings(run));
    return compute(whole, origin, (draft) => this.walk(draft));
  }

  /** Adds what the run's own document asks for: its budget, and the variables that it reads. */
  private async withOwnSettings(run: Run): Promise<Run> {
    const { name, budget, variables } = await this.registry.loadSnapshot(run.snapshotId);
    const own = budget ? [{ ...budget, executionId: run.id, workflowName: name }] : [];
    const vars =
      variables.length > 0 ? await this.registry.loadVariables(run.projectId, variables) : {};
    return { ...run, budgets: [...run.budgets, ...own], vars };
  }

  isHere(id: string): boolean {
    return this.launching.has(id) || this.executing.has(id);
  }

  private async waitForChild(id: string, signal: AbortSignal, over: AbortSignal): Promise<Ending> {
    let stopWatching = (): void => {};
    let cancel = (): void => {};
    const ending = new Promise<Ending>((resolve, reject) => {
      stopWatching = this.watch(id, resolve);
      cancel = () => {
        // When the whole run ends, its children end with it. When it is let go, they wait on.
        if (!(signal.reason instanceof StepError) || over.aborted) return;
        const message = `Its caller gave up: ${signal.reason.message}`;
        this.endings.stop(id, stopped("cancelled", "cancelled", message)).catch(reject);
      };
    });
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    try {
      return await unlessOver(ending, over);
    } finally {
      stopWatching();
      signal.removeEventListener("abort", cancel);
    }
  }

  /** Throws if the run is let go first, which shelves the follow-up that asks. */
  private endOf(id: string): Promise<Ending> {
    const stops: (() => void)[] = [];
    return new Promise<Ending>((resolve, reject) => {
      stops.push(
        this.watch(id, resolve),
        this.waits.whenWaiting(id, () => reject(new RunOver())),
      );
    }).finally(() => stops.forEach((stop) => stop()));
  }

  private async begin(run: Run): Promise<void> {
    const { graph } = await throughOutage(() => this.registry.loadSnapshot(run.snapshotId));
    // With no effect there is nothing to checkpoint: after a crash it is simply computed again.
    if (!graph || isPure(graph)) return this.execute(run);
    await this.startDurably(run.id, run.id);
  }

  private async resume(id: string): Promise<void> {
    const handed = this.launching.get(id);
    // Any other may have been let go and woken since it was loaded.
    const run = handed?.isNew ? handed.run : await claimRun(id, this.executorId);
    if (run) await this.execute(run);
  }

  private async execute(run: Run): Promise<void> {
    const journal = new Journal(run, this.executorId, this.endings, this.live);
    this.executing.set(run.id, run);
    const release = this.slots.hold(run);
    const callOff = atTime(run.deadline, () => void journal.end(timedOut(run)).catch(() => {}));
    try {
      await journal.end(await withinBudget(journal, await this.walk(journal)));
    } catch (error) {
      if (isTakenOver(error)) throw error;
      if (error instanceof RunOver) return await this.endings.check([run.id]);
      const { code, message } = stepFailure(error, run);
      await this.endings.stop(run.id, stopped("failed", code, message));
    } finally {
      callOff();
      release();
      journal.close();
      if (this.executing.get(run.id) === run) this.executing.delete(run.id);
    }
  }

  private async walk(journal: Journal): Promise<Ending> {
    const { run } = journal;
    const graph = await this.graphOf(run);
    const inline = inlineNodes(graph);
    return walkGraph(graph, run.input, {
      skip: (node) => new StepRecord(journal, node).skip(),
      run: async (node, arrival) => {
        const here = (): Promise<StepOutcome> => runStep(this, journal, graph, node, arrival);
        if (node.definition.pure) return journal.activity.work(here);
        const work = inline.has(node) ? here : () => this.branchOff(journal, node, arrival);
        return journal.activity.step(derivedId(run.id, node.id), work);
      },
    });
  }

  private async branchOff(
    journal: Journal,
    node: GraphNode,
    arrival: Arrival,
  ): Promise<StepOutcome> {
    const record = new StepRecord(journal, node);
    // The branch gets a copy of all that it is given, which counts towards the run's total.
    journal.count({ ...arrival });
    record.begin();
    const branch = { executionId: journal.run.id, nodeId: node.id, arrival };
    const { signal } = journal;
    // On a replay its step may read `waiting` already. Were the run let go now, the branch would
    // begin after that, and could leave an empty outcome for the woken run to find.
    const handle = await journal.activity.work(async () => {
      await journal.write();
      return this.startBranch(record.id, branch);
    });
    const outcome = await unlessOver(resultOf(handle, signal), signal);
    if (!outcome) throw new RunOver();
    return outcome;
  }

  /** Null if the run ended, or was let go, first. */
  private async runBranch({ executionId, nodeId, arrival }: Branch): Promise<StepOutcome | null> {
    // Not the copy in memory: were that stale, the run would find this branch ended with no outcome.
    const run = await loadRun(executionId);
    if (!run) return null;
    const journal = new Journal(run, this.executorId, this.endings, this.live);
    try {
      const graph = await this.graphOf(run);
      const node = graph.byId.get(nodeId);
      if (!node) throw new Error(`The snapshot has no node "${nodeId}".`);
      const outcome = await runStep(this, journal, graph, node, arrival);
      await journal.write();
      return outcome;
    } catch (error) {
      if (error instanceof RunOver) return null;
      throw error;
    } finally {
      journal.close();
    }
  }

  private async graphOf(run: Run): Promise<Graph> {
    const { graph, problems } = await throughOutage(() =>
      this.registry.loadSnapshot(run.snapshotId),
    );
    if (graph) return graph;
    throw new StepError(
      "configuration_error",
      `The pinned version no longer validates: ${problems[0]?.message}`,
    );
  }
}
