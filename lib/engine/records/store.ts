// The `executions` row of a run: making it, and reading it back.
import type { QueryConfig } from "pg";
import { storableText } from "@/lib/core/json";
import type { Ending } from "@/lib/core/node-context";
import type { Pin } from "@/lib/core/run";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { sharedRead, sharedWrite } from "@/lib/platform/db/together";
import { turnInProgress, type NewExecution, type NewTurn } from "../handle";
import { contextOf, RUN_COLUMNS, toRun, type Run, type RunRow } from "./run";
import { isTurnTaken, turnClauses, type Bind } from "./store-turn";

/** What is stored with a run, and not needed to run it. */
export interface Origin {
  pin: Pin;
  requestHash?: string | null;
  sourceId?: string;
  /** The files in its input. */
  fileIds?: string[];
  turn?: NewTurn;
  /** Its parent does not wait for it, and may end first. */
  detached?: boolean;
  /** No process has it yet: it is stored for whichever has room first. */
  queued?: boolean;
  onComputed?: NewExecution["onComputed"];
}

export async function query<Row extends object>(
  text: string,
  values: unknown[] = [],
  name?: string,
): Promise<Row[]> {
  const { pool } = database();
  return (await throughOutage(() => pool.query<Row>({ name, text, values }))).rows;
}

/** For the small writes of every run. */
export function queryTogether<Row extends object>(statement: QueryConfig): Promise<Row[]> {
  return throughOutage(() => sharedWrite<Row>(statement));
}

/** Clauses that let the files reach the run, leaving out any that has just been deleted. */
function fileClauses(ids: string[], bind: Bind): string {
  return `kept AS (SELECT id FROM files WHERE id = ANY(${bind(ids)}) FOR KEY SHARE),
    reached AS (INSERT INTO run_files (execution_id, file_id) SELECT run.id, kept.id FROM run, kept)`;
}

/** The columns of a new run, with their types. JSON is held as text. */
export const NEW_RUN_COLUMNS = {
  id: "text",
  parent_id: "text",
  project_id: "text",
  workflow_id: "text",
  workflow_name: "text",
  version: "int",
  snapshot_id: "text",
  trigger: "text",
  root_id: "text",
  parent_step_id: "text",
  depth: "int",
  user_kind: "text",
  user_id: "text",
  user_name: "text",
  context: "json",
  input: "json",
  started_at: "timestamptz",
  deadline_at: "timestamptz",
  request_hash: "text",
  conversation_key: "text",
  detached: "bool",
  key_id: "text",
  replay_of: "text",
  subject: "text",
  source_id: "text",
} as const;

export type NewRunRow = Record<keyof typeof NEW_RUN_COLUMNS, unknown>;

const COLUMN_NAMES = Object.keys(NEW_RUN_COLUMNS) as (keyof NewRunRow)[];

const INSERT_RUN = `INSERT INTO executions (status, executor_id, ${COLUMN_NAMES.join(", ")})
  SELECT $1, $2, ${COLUMN_NAMES.map((_, index) => `$${index + 3}`).join(", ")}
  WHERE $4::text IS NULL OR EXISTS (SELECT FROM executions WHERE id = $4 AND finished_at IS NULL FOR SHARE)
  ON CONFLICT (id) DO NOTHING RETURNING id`;

export function newRunRow(run: Run, origin: Origin): NewRunRow {
  const { pin, requestHash, turn, detached, sourceId } = origin;
  const { user, ancestors, lineage } = run;
  const [parentId = null, parentStepId = null] = lineage.slice(-2);
  return {
    id: run.id,
    parent_id: parentId,
    project_id: run.projectId,
    workflow_id: run.workflowId,
    workflow_name: storableText(pin.workflow_name),
    version: pin.version,
    snapshot_id: run.snapshotId,
    trigger: run.trigger,
    root_id: run.rootId,
    parent_step_id: parentStepId,
    depth: ancestors.length + 1,
    user_kind: user?.kind,
    user_id: user && storableText(user.id),
    user_name: user?.name && storableText(user.name),
    context: JSON.stringify(contextOf(run)),
    input: JSON.stringify(run.input),
    started_at: new Date(run.startedAt),
    deadline_at: new Date(run.deadline),
    request_hash: requestHash,
    conversation_key: turn?.key,
    detached: detached ?? false,
    key_id: run.keyId,
    replay_of: run.rehearsal?.kind === "replay" && !parentId ? run.rehearsal.of : null,
    subject: run.subject,
    source_id: sourceId,
  };
}

/**
 * False if the id exists, or if the parent has ended. The parent's row is locked meanwhile, so a
 * child is either refused or seen by whoever is ending the parent: none is orphaned.
 */
export async function insertRun(run: Run, origin: Origin, processId: string): Promise<boolean> {
  const { fileIds = [], turn, queued } = origin;
  const files = [...fileIds, ...run.attachments.map(({ id }) => id)];
  const row = newRunRow(run, origin);
  const values = [
    ...(queued ? ["queued", null] : ["running", processId]),
    ...COLUMN_NAMES.map((name) => row[name]),
  ];
  const bind: Bind = (value) => `$${values.push(value)}`;
  const clauses = [
    ...(files.length > 0 ? [fileClauses(files, bind)] : []),
    ...(turn ? [turnClauses(run, turn, bind)] : []),
  ];
  if (clauses.length === 0)
    return (await queryTogether({ name: "insert-run", text: INSERT_RUN, values })).length > 0;
  try {
    const text = `WITH run AS (${INSERT_RUN}), ${clauses.join(", ")} SELECT id FROM run`;
    const name = `insert-run-${Number(files.length > 0)}${Number(Boolean(turn))}`;
    return (await queryTogether({ name, text, values })).length > 0;
  } catch (error) {
    throw isTurnTaken(error) ? turnInProgress() : error;
  }
}

/** Null unless it is running, is this process's and is not held. */
export async function loadOwnRun(id: string, processId: string): Promise<Run | null> {
  const text = `SELECT ${RUN_COLUMNS} FROM executions WHERE id = $1 AND executor_id = $2 AND NOT held`;
  const [row] = await query<RunRow>(text, [id, processId]);
  return row ? toRun(row) : null;
}

export async function loadEndedRun(
  id: string,
): Promise<{ run: Run; status: Ending["status"] } | null> {
  const text = `SELECT ${RUN_COLUMNS}, status FROM executions WHERE id = $1 AND finished_at IS NOT NULL`;
  const rows = await throughOutage(() =>
    sharedRead<RunRow & Pick<Ending, "status">>({ name: "ended-run", text, values: [id] }),
  );
  return rows.map(({ status, ...row }) => ({ run: toRun(row), status }))[0] ?? null;
}

const ERASED: Ending = {
  status: "cancelled",
  output: null,
  error: { code: "cancelled", message: "The run was deleted.", node_id: null },
};

/** The endings of those of the runs that are over. One that is not stored counts as cancelled. */
export async function loadEndings(ids: string[]): Promise<Map<string, Ending>> {
  const rows = await query<Ending & { id: string; erased: boolean }>(
    `SELECT wanted.id, e.id IS NULL AS erased, e.status, e.output, e.error
     FROM unnest($1::text[]) wanted(id) LEFT JOIN executions e ON e.id = wanted.id
     WHERE e.id IS NULL OR e.finished_at IS NOT NULL`,
    [ids],
  );
  return new Map(rows.map(({ id, erased, ...ending }) => [id, erased ? ERASED : ending]));
}
