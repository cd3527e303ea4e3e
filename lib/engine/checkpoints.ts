// `DBOS.runStep` takes seven statements. This keeps the same rows, under the same numbers and the
// same test of ownership, in two.
import { Error as DBOSErrors } from "@dbos-inc/dbos-sdk";
import {
  functionIDGetIncrementForCtx,
  getCurrentContextStore,
  isInWorkflowCtx,
  runWithParentContext,
} from "@dbos-inc/dbos-sdk/internal/context";
import { query } from "./records/store";

export const APPLICATION_NAME = "switchboard";

/** DBOS's default refuses keys that users' data may well have, such as "constructor". */
export const SERIALIZER = {
  name: (): string => "switchboard_json",
  stringify: (value: unknown): string => JSON.stringify(value ?? null),
  parse: (text: string | null | undefined): unknown => JSON.parse(text ?? "null"),
};

const FIND = `
  SELECT w.status, w.owner_xid AS owner, kept.function_name AS name, kept.output
  FROM dbos.workflow_status w
  LEFT JOIN dbos.operation_outputs kept ON kept.workflow_uuid = $1 AND kept.function_id = $2
  WHERE w.workflow_uuid = $1`;

// The lock makes a takeover wait for this checkpoint, or this statement see the new owner.
// The row exists only if the statement is being repeated because its reply was lost.
const KEEP = `
  WITH owned AS (
    SELECT FROM dbos.workflow_status WHERE workflow_uuid = $1 AND owner_xid = $3 FOR NO KEY UPDATE
  ), kept AS (
    INSERT INTO dbos.operation_outputs (workflow_uuid, function_id, function_name, output, started_at_epoch_ms,
                                        completed_at_epoch_ms, retention_timestamp, serialization, application_name)
    SELECT $1, $2, $4, $5, $6, $7, $7, '${SERIALIZER.name()}', '${APPLICATION_NAME}' FROM owned
    ON CONFLICT (workflow_uuid, function_id) DO NOTHING
  )
  SELECT FROM owned`;

interface Found {
  status: string;
  owner: string | null;
  name: string | null;
  output: string | null;
}

/** Gives the present workflow's next checkpoint, running `body` if there is none yet. */
export async function nextCheckpoint<Result>(
  name: string,
  body: () => Promise<Result>,
): Promise<Result> {
  const context = getCurrentContextStore();
  // One inside another is part of that one.
  if (!context?.workflowId || !isInWorkflowCtx(context)) return body();
  const { workflowId, ownerXid } = context;
  const number = functionIDGetIncrementForCtx(context);

  const [found] = await query<Found>(FIND, [workflowId, number], "find-checkpoint");
  if (found?.status === "CANCELLED") throw new DBOSErrors.DBOSWorkflowCancelledError(workflowId);
  if (!found || found.owner !== ownerXid)
    throw new DBOSErrors.DBOSWorkflowConflictError(workflowId);
  if (found.name === name) return SERIALIZER.parse(found.output) as Result;
  if (found.name !== null)
    throw new DBOSErrors.DBOSUnexpectedStepError(workflowId, number, name, found.name);

  const startedAt = Date.now();
  const result = await runWithParentContext(context, { curStepFunctionId: number }, body);
  const output = SERIALIZER.stringify(result);
  const values = [workflowId, number, ownerXid, name, output, startedAt, Date.now()];
  if ((await query(KEEP, values, "keep-checkpoint")).length === 0)
    throw new DBOSErrors.DBOSWorkflowConflictError(workflowId);
  // The first pass must see just what a replay would.
  return SERIALIZER.parse(output) as Result;
}
