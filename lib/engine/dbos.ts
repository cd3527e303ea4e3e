// All that the engine asks of DBOS, through its public API. DBOS keeps checkpoints and plays them
// back. Which process runs what is decided by the `executions` table, and DBOS is told afterwards.
import { AsyncLocalStorage } from "node:async_hooks";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DBOS, DBOSClient, Error as DBOSErrors, type DLogger } from "@dbos-inc/dbos-sdk";
import type pg from "pg";
import { messageOf } from "@/lib/core/errors";
import type { Database } from "@/lib/platform/db/client";
import { LeanClient } from "@/lib/platform/db/lean-client";
import { throughOutage } from "@/lib/platform/db/outage";
import { createPool } from "@/lib/platform/db/watched-client";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { RunOver, unlessOver } from "./run-over";

const APPLICATION_NAME = "switchboard";
/** Never change this: DBOS resumes only what was begun under the same version. */
const APPLICATION_VERSION = "1";
/** A process that freezes inside a checkpoint must not keep its run locked against a takeover. */
const SESSION_SET_UP = "SET idle_in_transaction_session_timeout = '15s'";
const LAUNCH_LOCK = 0x5342_0003;
/** A workflow that DBOS has not resumed by then is put on the queue again. */
const RESUME_PATIENCE_MS = 5000;
/** Rewinding to this step drops no checkpoint. */
const PAST_THE_LAST_STEP = 2 ** 31 - 1;
const EXPECTED_WARNINGS = /already exists in queue|outcome was not recorded/;
const IDS_ONLY = { loadInput: false, loadOutput: false };

/** DBOS's default refuses keys that users' data may well have, such as "constructor". */
const SERIALIZER = {
  name: (): string => "switchboard_json",
  stringify: (value: unknown): string => JSON.stringify(value ?? null),
  parse: (text: string | null | undefined): unknown => JSON.parse(text ?? "null"),
};

/** DBOS could not keep or play back a checkpoint. No node may handle it. */
export class CheckpointError extends Error {}

/** A run's copy in this process. */
interface RunCopy {
  signal: AbortSignal;
  /** Throws `RunOver` unless the run is still this process's. */
  write(): Promise<void>;
}

type WorkflowName = "execution" | "branch" | "follow-up";

/** Runs a callback inside the workflow. */
export type OpenWorkflow = <Result>(callback: () => Result) => Result;

/** Runs a callback outside any DBOS workflow, where what it starts takes no checkpoint number. */
export const detached = AsyncLocalStorage.snapshot();

const never = (): Promise<never> => new Promise(() => {});

export function followUpId(stepId: string): string {
  return `${stepId}:follow-up`;
}

export async function deleteCheckpoints(workflowIds: string[]): Promise<void> {
  if (workflowIds.length > 0) await DBOS.deleteWorkflows(workflowIds);
}

/** One launch of DBOS. It resumes workflows from a queue of its own, named after the process. */
export class Dbos {
  /** Late in a drain, steps that have not begun are left to the next process. */
  holdsSteps = false;
  stepsInFlight = 0;
  private isOpen = true;
  /** What each workflow is to do, from when it is asked for until DBOS begins it. */
  private readonly bodies = new Map<string, () => Promise<unknown>>();
  private readonly workflows = new Map<WorkflowName, (input: unknown) => Promise<unknown>>();

  private constructor(
    private readonly processId: string,
    private readonly pool: pg.Pool,
    private readonly client: DBOSClient,
  ) {}

  /** `runFollowUp` is given what `startFollowUp` was, in whichever process DBOS resumes it. */
  static async launch<FollowUp>(
    { url, checkpointConnections }: Database,
    processId: string,
    runFollowUp: (followUp: FollowUp) => Promise<void>,
  ): Promise<Dbos> {
    const config = { connectionString: url, max: checkpointConnections, Client: LeanClient };
    const pool = createPool(config, SESSION_SET_UP);
    // DBOS learns of a lost connection from its next query, and tries again.
    pool.on("error", () => {});
    const logger = createLogger(() => dbos.isOpen);
    const shared = {
      systemDatabaseUrl: url,
      systemDatabasePool: pool,
      serializer: SERIALIZER,
      logger,
    };
    const client = await DBOSClient.create({ ...shared, applicationName: APPLICATION_NAME });
    const dbos: Dbos = new Dbos(processId, pool, client);
    dbos.register("execution", () => dbos.begin());
    dbos.register("branch", () => dbos.begin());
    dbos.register("follow-up", (input) => runFollowUp(input as FollowUp));
    DBOS.setConfig({
      ...shared,
      name: APPLICATION_NAME,
      applicationVersion: APPLICATION_VERSION,
      executorID: processId,
      listenQueues: [processId],
      // No workflow here waits for DBOS's messages. Listening takes a connection, and delays the launch.
      useListenNotify: false,
    });
    // DBOS notices a later queue only after a second. At the very first start it has no table for one yet.
    await dbos.keepQueue().catch(() => {});
    await oneProcessAtATime(pool, () => DBOS.launch());
    return dbos;
  }

  async stop(): Promise<void> {
    this.isOpen = false;
    await DBOS.shutdown({ deregister: true });
    await this.pool.end();
  }

  /** Must be repeated, as the queue of a process that was taken for dead is deleted. */
  async keepQueue(): Promise<void> {
    const minPollingIntervalMs = settings().intervals.resume;
    await this.client.registerQueue(this.processId, {
      minPollingIntervalMs,
      onConflict: "never_update",
    });
  }

  /**
   * Runs `body` in this process as the workflow `id`, with the checkpoints that it has so far. A
   * workflow that kept a result before gives that instead. One that threw, or gave null, keeps none.
   */
  async run<Result>(
    name: "execution" | "branch",
    id: string,
    copy: RunCopy,
    body: () => Promise<Result>,
  ): Promise<Result> {
    let begin: () => Promise<unknown> = never;
    copy.signal.throwIfAborted();
    const result = new Promise<Result>((resolve, reject) => {
      begin = () =>
        body().then(
          (value) => {
            resolve(value);
            return copy.signal.aborted ? null : value;
          },
          (error: unknown) => reject(error),
        );
      this.bodies.set(id, begin);
      this.dispatch(name, id, copy, begin).then((kept) => kept && resolve(kept as Result), reject);
    });
    try {
      return await unlessOver(result, copy.signal);
    } finally {
      if (this.bodies.get(id) === begin) this.bodies.delete(id);
    }
  }

  /** The present workflow's next checkpoint, for which `body` is run if there is none yet. */
  async step<Result>(
    name: string,
    signal: AbortSignal,
    body: () => Promise<Result>,
  ): Promise<Result> {
    if (this.holdsSteps) await unlessOver(never(), signal);
    return this.keep(name, signal, body);
  }

  /** The same for work that has begun, and so is not held back by a drain. */
  async keep<Result>(
    name: string,
    signal: AbortSignal,
    body: () => Promise<Result>,
  ): Promise<Result> {
    // What comes back after an abort may be a failure that the abort has caused, and must not be kept.
    const unlessAborted = (): Promise<never> | undefined => (signal.aborted ? never() : undefined);
    try {
      const kept = DBOS.runStep(() => unlessAborted() ?? body().finally(unlessAborted), { name });
      return await this.inFlight(() => unlessOver(kept, signal));
    } catch (error) {
      const { DBOSWorkflowConflictError: Lost, DBOSWorkflowCancelledError: Cancelled } = DBOSErrors;
      if ([RunOver, Lost, Cancelled].some((kind) => error instanceof kind)) throw new RunOver();
      throw new CheckpointError(messageOf(error), { cause: error });
    }
  }

  /** A drain waits for `work`. */
  async inFlight<Result>(work: () => Promise<Result>): Promise<Result> {
    this.stepsInFlight += 1;
    try {
      return await work();
    } finally {
      this.stepsInFlight -= 1;
    }
  }

  /** Begins a run's own workflow, which must be new and lasts until `signal` aborts. */
  open(id: string, signal: AbortSignal): Promise<OpenWorkflow> {
    return new Promise((resolve, reject) => {
      const begin = async (): Promise<void> => {
        resolve(AsyncLocalStorage.snapshot());
        if (!signal.aborted) await once(signal, "abort");
      };
      this.bodies.set(id, begin);
      this.start("execution", id, null, "reject").catch((error: unknown) => {
        if (this.bodies.get(id) === begin) this.bodies.delete(id);
        reject(error);
      });
    });
  }

  /** Does nothing if it was started before. */
  async startFollowUp(id: string, followUp: object): Promise<void> {
    await this.start("follow-up", id, followUp, "return-existing");
  }

  /** Refuses its further checkpoints, in whichever process it runs, and keeps those that it has. */
  cancel(id: string): Promise<void> {
    return this.client.cancelWorkflow(id);
  }

  async resumeIfCancelled(id: string): Promise<void> {
    if ((await this.client.getWorkflow(id))?.status === "CANCELLED") await this.enqueue(id);
  }

  async isRunningHere(id: string): Promise<boolean> {
    const workflow = await this.client.getWorkflow(id);
    return workflow?.status === "PENDING" && workflow.executorId === this.processId;
  }

  /** The ids of the steps whose follow-ups are cancelled. */
  async cancelledFollowUps(): Promise<string[]> {
    const filter = { ...IDS_ONLY, workflowName: "follow-up", status: "CANCELLED" as const };
    const found = await this.client.listWorkflows(filter);
    return found.map(({ workflowID }) => workflowID.replace(followUpId(""), ""));
  }

  /** Cancels the workflows and deletes the queues of all processes but those that `findLiving` gives. */
  async cancelOrphans(findLiving: () => Promise<Set<string | undefined>>): Promise<void> {
    const going = await this.client.listWorkflows({ ...IDS_ONLY, status: ["PENDING", "ENQUEUED"] });
    const queues = await this.client.listQueues();
    // Asked last, so that it includes a process that has only just started.
    const living = (await findLiving()).add(this.processId);
    const orphans = going.filter(
      ({ status, executorId, queueName }) =>
        !living.has(status === "PENDING" ? executorId : queueName),
    );
    await this.client.cancelWorkflows(orphans.map(({ workflowID }) => workflowID));
    for (const { name } of queues) if (!living.has(name)) await this.client.deleteQueue(name);
  }

  private register(name: WorkflowName, body: (input: unknown) => Promise<unknown>): void {
    // After a stop a workflow must not be marked as done: the next process resumes it.
    const workflow = (input: unknown): Promise<unknown> =>
      body(input).finally(() => (this.isOpen ? undefined : never()));
    this.workflows.set(name, DBOS.registerWorkflow(workflow, { name }));
  }

  /** A workflow that nobody here is asking for any longer ends at once, with no result. */
  private async begin(): Promise<unknown> {
    const id = DBOS.workflowID ?? "";
    const body = this.bodies.get(id);
    this.bodies.delete(id);
    return body?.();
  }

  private start(
    name: WorkflowName,
    workflowID: string,
    input: unknown,
    workflowIDReusePolicy: "reject" | "return-existing",
  ): Promise<unknown> {
    const workflow = this.workflows.get(name);
    if (!workflow || !this.isOpen) throw new RunOver();
    const options = { workflowID, workflowIDReusePolicy };
    return detached(() => DBOS.startWorkflow(workflow, options)(input));
  }

  /** Gets DBOS to call `begin`, unless the workflow has kept a result, which this then gives. */
  private async dispatch(
    name: WorkflowName,
    id: string,
    copy: RunCopy,
    begin: () => Promise<unknown>,
  ): Promise<unknown> {
    try {
      return void (await this.start(name, id, null, "reject"));
    } catch (error) {
      if (!(error instanceof DBOSErrors.DBOSWorkflowIDInUseError)) throw error;
    }
    const kept = name === "branch" && (await this.client.getWorkflow(id))?.output;
    while (!kept && this.bodies.get(id) === begin) {
      // Withdrawn meanwhile, or DBOS might begin it with a claim that is about to be cancelled.
      this.bodies.delete(id);
      // DBOS cancels whoever has the workflow, so a process that has lost the run must not ask.
      await copy.write();
      await this.cancel(id);
      copy.signal.throwIfAborted();
      this.bodies.set(id, begin);
      await this.enqueue(id);
      await sleep(RESUME_PATIENCE_MS, null, { ref: false });
    }
    return kept;
  }

  /** Unlike resuming, rewinding also takes a workflow that has returned, and refuses one that is going. */
  private async enqueue(id: string): Promise<void> {
    const options = { startStep: PAST_THE_LAST_STEP, queueName: this.processId };
    await throughOutage(() => this.client.rewindWorkflow(id, options)).catch((error: unknown) => {
      if (!(error instanceof DBOSErrors.DBOSError)) throw error;
    });
  }
}

function createLogger(isOpen: () => boolean): DLogger {
  const debug = (entry: unknown): void => log().debug({ entry }, "DBOS");
  const warn = (entry: unknown): void => {
    if (!isOpen() || EXPECTED_WARNINGS.test(messageOf(entry))) debug(entry);
    else log().warn(`DBOS: ${messageOf(entry)}`);
  };
  return { debug, info: debug, warn, error: warn };
}

/** DBOS's own migrations fail if two processes run them at once. */
async function oneProcessAtATime(pool: pg.Pool, launch: () => Promise<void>): Promise<void> {
  const turn = await pool.connect();
  try {
    // Polled: they build indexes concurrently, which would wait for ever on a blocked statement.
    const tryLock = "SELECT FROM pg_try_advisory_lock($1, 0) won WHERE won";
    while (!(await turn.query(tryLock, [LAUNCH_LOCK])).rowCount) await sleep(50);
    await launch();
  } finally {
    turn.release(true);
  }
}
