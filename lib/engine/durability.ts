// What the engine asks of DBOS.
import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { DBOS, Error as DBOSErrors, type DLogger, type WorkflowHandle } from "@dbos-inc/dbos-sdk";
import { DBOSExecutor } from "@dbos-inc/dbos-sdk/internal/dbos-executor";
import pg from "pg";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { APPLICATION_NAME, nextCheckpoint, SERIALIZER } from "./checkpoints";

/** Never change this: DBOS resumes only what was begun under the same version. */
const APPLICATION_VERSION = "1";
const POOL_SIZE = 12;
const LAUNCH_LOCK = 0x5342_0003;
const RESULT_POLL_MS = 250;
const RESULT_PATIENCE_SECONDS = 5;
/**
 * Starting a workflow that a takeover has just queued is how we make sure that it exists, and one
 * that was shelved has no outcome to record.
 */
const EXPECTED_WARNINGS = /already exists in queue|outcome was not recorded/;
/** The statements with which DBOS begins and ends a workflow. */
const WORKFLOW_WRITE =
  /^(INSERT INTO "dbos"\.workflow_|UPDATE "dbos"\.workflow_status SET status=\$2)/;

/** DBOS could not keep a checkpoint, as when another process has taken the run over. */
export class DurabilityError extends Error {
  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
  }
}

const statementNames = new Map<string, string>();
let open = false;
let pool: pg.Pool | undefined;

/** Runs a callback outside any DBOS workflow, where what it starts takes no checkpoint number. */
const detached = AsyncLocalStorage.snapshot();

/** While the process stops, work must neither go on nor be marked done: the next one resumes it. */
function holdIfStopping(): Promise<void> {
  return open ? Promise.resolve() : new Promise(() => {});
}

/** Must be called before `launchDurability`. */
export function registerDurable<Input, Output>(
  name: string,
  body: (input: Input) => Promise<Output>,
): (id: string, input: Input) => Promise<WorkflowHandle<Output>> {
  const workflow = DBOS.registerWorkflow(
    async (input: Input) => {
      try {
        return await body(input);
      } catch (error) {
        // DBOS has to see its own error again to learn that this copy of the workflow has lost.
        throw error instanceof DurabilityError ? error.cause : error;
      } finally {
        await holdIfStopping();
      }
    },
    { name },
  );
  return (id, input) =>
    guarded(() => detached(() => DBOS.startWorkflow(workflow, { workflowID: id })(input)));
}

/** `signal` ends the polling for a workflow that runs elsewhere, and may since have been shelved. */
export function resultOf<Output>(
  handle: WorkflowHandle<Output | null>,
  signal: AbortSignal,
): Promise<Output | null> {
  const poll = async (): Promise<Output | null> => {
    const options = { pollingIntervalMs: RESULT_POLL_MS, timeoutSeconds: RESULT_PATIENCE_SECONDS };
    let result: Output | null = null;
    while (result === null && !signal.aborted)
      result = await DBOS.getResult<Output>(handle.workflowID, options);
    return result;
  };
  const runsHere = "workflowPromise" in handle;
  return guarded(() => detached(() => (runsHere ? handle.getResult() : poll())));
}

/** `body` must return its failures as values. */
export function durableStep<Result>(name: string, body: () => Promise<Result>): Promise<Result> {
  // What comes back while the process stops may be a failure that the stop itself has caused.
  return guarded(() => nextCheckpoint(name, () => body().finally(holdIfStopping)));
}

async function guarded<Result>(call: () => Promise<Result>): Promise<Result> {
  await holdIfStopping();
  try {
    return await call();
  } catch (error) {
    await holdIfStopping();
    throw new DurabilityError(error);
  }
}

/** Another copy of the workflow has its place, or will have when the run is woken. */
export function isTakenOver(error: unknown): boolean {
  const { DBOSWorkflowConflictError: Lost, DBOSNonExistentWorkflowError: Shelved } = DBOSErrors;
  return (
    error instanceof DurabilityError &&
    (error.cause instanceof Lost || error.cause instanceof Shelved)
  );
}

/** Stops this process serving the queue of resumed workflows. Those that it runs go on. */
export function stopResumingWork(): void {
  void DBOSExecutor.globalInstance?.deactivateEventReceivers();
}

export async function deleteCheckpoints(workflowIds: string[]): Promise<void> {
  if (workflowIds.length > 0) await DBOS.deleteWorkflows(workflowIds);
}

function createPool(databaseUrl: string): pg.Pool {
  const created = new pg.Pool({
    connectionString: databaseUrl,
    max: POOL_SIZE,
    keepAlive: true,
    // A process that freezes inside a checkpoint must not keep its run locked against a takeover.
    onConnect: (client) => client.query("SET idle_in_transaction_session_timeout = '15s'"),
  });
  // DBOS learns of a lost connection from its next query, and tries again.
  created.on("error", () => {});
  return created.on("connect", (client) => prepareWrites(client.on("error", () => {})));
}

/** DBOS names no statement, so PostgreSQL would parse and plan those of every run anew. */
function prepareWrites(client: pg.PoolClient): void {
  const send = (...parts: unknown[]): unknown =>
    Reflect.apply(pg.Client.prototype.query, client, parts);
  const query = (text: unknown, ...rest: unknown[]): unknown => {
    if (typeof text !== "string" || !WORKFLOW_WRITE.test(text)) return send(text, ...rest);
    const name = statementNames.get(text) ?? `dbos-${statementNames.size}`;
    statementNames.set(text, name);
    return send({ name, text }, ...rest);
  };
  Object.assign(client, { query });
}

export async function launchDurability(databaseUrl: string, executorId: string): Promise<void> {
  const debug = (entry: unknown): void => log().debug({ entry }, "DBOS");
  const warn = (entry: unknown): void => {
    if (!open || EXPECTED_WARNINGS.test(messageOf(entry))) debug(entry);
    else log().warn(`DBOS: ${messageOf(entry)}`);
  };
  const logger: DLogger = { debug, info: debug, warn, error: warn };
  DBOS.setConfig({
    name: APPLICATION_NAME,
    systemDatabaseUrl: databaseUrl,
    systemDatabasePool: (pool = createPool(databaseUrl)),
    applicationVersion: APPLICATION_VERSION,
    enablePatching: true,
    executorID: executorId,
    logger,
    serializer: SERIALIZER,
  });
  open = true;
  // DBOS's own migrations fail if two processes run them at once.
  const turn = await pool.connect();
  try {
    // Polled: they build indexes concurrently, which would wait for ever on a blocked statement.
    const tryLock = "SELECT FROM pg_try_advisory_lock($1, 0) won WHERE won";
    while (!(await turn.query(tryLock, [LAUNCH_LOCK])).rowCount) await sleep(50);
    await DBOS.launch();
  } finally {
    turn.release(true);
  }
}

export async function stopDurability(): Promise<void> {
  open = false;
  await DBOS.shutdown({ deregister: true });
  await pool?.end();
}
