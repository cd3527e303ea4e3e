import { atTime, MINUTE_MS } from "@/lib/contract/deadline";
import { StepError } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import type {
  ChildRequest,
  DetachedChildRequest,
  Ending,
  NodeExecutors,
} from "@/lib/contract/node-context";
import { throughOutage } from "@/lib/db/outage";
import { handUpFiles } from "@/lib/files/child-results";
import { log } from "@/lib/settings/log";
import type { Analysis } from "@/lib/workflow/analyze";
import { isUpstream, type Graph, type GraphNode } from "@/lib/workflow/graph";
import { withinBudget } from "./budget";
import { childRun } from "./child-run";
import { isTakenOver, registerDurable, resultOf } from "./durability";
import { stepFailure } from "./effects";
import { stopped, type Endings } from "./endings";
import { runFollowUp, type FollowUp } from "./follow-up";
import { Journal } from "./journal";
import type { Live } from "./live";
import { RunOver, type Run } from "./run";
import { runStep, type StepServices } from "./run-step";
import { StepRecord } from "./step-record";
import { claimRun, insertRun, loadRun, type Origin } from "./store";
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

export function timedOut({ startedAt, deadline }: { startedAt: number; deadline: number }): Ending {
  const minutes = Number(((deadline - startedAt) / MINUTE_MS).toFixed(3));
  return stopped("timed_out", "timed_out", `The run did not finish within its ${minutes} minutes.`);
}

/** Runs executions in this process. */
export class Runner implements StepServices {
  readonly executors: NodeExecutors;
  /** Hands a run to its DBOS workflow, whose stored input is the id alone. */
  private readonly launching = new Map<string, Run>();
  private readonly executing = new Map<string, Run>();
  private readonly startDurably = registerDurable("execution", (id: string) => this.resume(id));
  private readonly startBranch = registerDurable("branch", (branch: Branch) =>
    this.runBranch(branch),
  );
  readonly startFollowUp = registerDurable("follow-up", (followUp: FollowUp) =>
    runFollowUp(
      followUp,
      this.executors,
      this.executorId,
      (id) => new Promise((ended) => this.watch(id, ended)),
    ),
  );

  constructor(
    private readonly registry: Registry,
    private readonly executorId: string,
    private readonly endings: Endings,
    readonly live: Live,
  ) {
    this.executors = registry.executors;
  }

  /** Stores the run and sets it going. False if it was stored before. */
  async start(planned: Run, origin: Origin, signal?: AbortSignal): Promise<boolean> {
    const run = await throughOutage(() => this.withOwnSettings(planned));
    const isNew = await insertRun(run, origin, this.executorId);
    // Its caller has given up, and is about to cancel it.
    if (signal?.aborted) return isNew;
    // One that was stored just before a crash, or whose reply was lost, may never have begun.
    const stored = isNew ? run : await loadRun(run.id);
    if (stored) this.launch(stored);
    return isNew;
  }

  /** Safe to call for a run that is already going, here or elsewhere. */
  launch(run: Run): void {
    if (this.isHere(run.id)) return;
    this.launching.set(run.id, run);
    void this.begin(run)
      .catch((err: unknown) =>
        log().error({ err, execution_id: run.id }, "Could not run an execution"),
      )
      .finally(() => this.launching.delete(run.id));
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
    await journal.write();
    const deadline = Math.min(run.deadline, startedAt + (child.timeoutMs ?? Infinity));
    const isNew = await this.start({ ...planned, deadline }, child, child.signal);
    const ending = await this.waitForChild(id, child.signal);
    journal.signal.throwIfAborted();
    await handUpFiles(id, run.id, ending.output);
    if (isNew) journal.noteProgress();
    return ending;
  }

  async startChild(
    journal: Journal,
    step: StepRecord,
    child: DetachedChildRequest,
  ): Promise<string> {
    const planned = childRun(journal.run, step, child);
    await journal.write();
    if (await this.start(planned, { ...child, detached: true })) journal.noteProgress();
    return planned.id;
  }

  /** Adds what the run's own document asks for: its budget, and the variables that it reads. */
  private async withOwnSettings(run: Run): Promise<Run> {
    const { name, budget, variables } = await this.registry.loadSnapshot(run.snapshotId);
    const own = budget ? [{ ...budget, executionId: run.id, workflowName: name }] : [];
    const vars =
      variables.length > 0 ? await this.registry.loadVariables(run.projectId, variables) : {};
    return { ...run, budgets: [...run.budgets, ...own], vars };
  }

  private isHere(id: string): boolean {
    return this.launching.has(id) || this.executing.has(id);
  }

  private waitForChild(id: string, signal: AbortSignal): Promise<Ending> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => {
        // When the whole run ends, its children end with it.
        if (!(signal.reason instanceof StepError)) return;
        const ending = stopped(
          "cancelled",
          "cancelled",
          `Its caller gave up: ${signal.reason.message}`,
        );
        this.endings.stop(id, ending).catch(reject);
      };
      this.watch(id, (ending) => {
        signal.removeEventListener("abort", cancel);
        resolve(ending);
      });
      if (signal.aborted) cancel();
      else signal.addEventListener("abort", cancel);
    });
  }

  private async begin(run: Run): Promise<void> {
    const { graph } = await throughOutage(() => this.registry.loadSnapshot(run.snapshotId));
    // With no effect there is nothing to checkpoint: after a crash it is simply computed again.
    if (!graph || graph.nodes.every((node) => node.definition.pure)) return this.execute(run);
    await this.startDurably(run.id, run.id);
  }

  private async resume(id: string): Promise<void> {
    const run = this.launching.get(id) ?? (await claimRun(id, this.executorId));
    if (run) await this.execute(run);
  }

  private async execute(run: Run): Promise<void> {
    const journal = new Journal(run, this.executorId, this.endings, this.live);
    this.executing.set(run.id, run);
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
      journal.close();
      this.executing.delete(run.id);
    }
  }

  private async walk(journal: Journal): Promise<Ending> {
    const { run } = journal;
    const graph = await this.graphOf(run);
    const inline = inlineNodes(graph);
    return walkGraph(graph, run.input, {
      skip: (node) => new StepRecord(journal, node).skip(),
      run: async (node, arrival) => {
        if (node.definition.pure || inline.has(node))
          return runStep(this, journal, graph, node, arrival);
        return this.branchOff(journal, node, arrival);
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
    await journal.write();
    const branch = { executionId: journal.run.id, nodeId: node.id, arrival };
    const outcome = await resultOf(await this.startBranch(record.id, branch));
    if (!outcome) throw new RunOver();
    return outcome;
  }

  /** Null if the run ended first. */
  private async runBranch({ executionId, nodeId, arrival }: Branch): Promise<StepOutcome | null> {
    const run = this.executing.get(executionId) ?? (await loadRun(executionId));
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

/**
 * DBOS matches checkpoints by their order, so the run's own workflow takes only effectful nodes
 * that the graph puts one after another. Each other one gets a DBOS workflow to itself.
 * Runs in flight depend on this choice staying the same from release to release.
 */
function inlineNodes(graph: Graph): Set<GraphNode> {
  const inline = new Set<GraphNode>();
  let last: GraphNode | undefined;
  for (const node of graph.nodes) {
    if (node.definition.pure || (last && !isUpstream(last, node))) continue;
    inline.add(node);
    last = node;
  }
  return inline;
}
