import { withSkippedListed } from "@/lib/ai/capabilities/roster";
import { notFound, type Warning } from "@/lib/core/errors";
import type { ExecutionSummary } from "@/lib/core/execution-views";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { SUMMARY_COLUMNS, summarySource, WARNINGS } from "@/lib/engine/records/summary";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { database } from "@/lib/platform/db/client";
import { authorizeDebugging, authorizeExecution, authorizeShape, readAncestors } from "./read";
import { readCause } from "./read-cause";
import { readFirstRecords, readRecords } from "./read-records";
import { CURSOR, cursorSchema } from "./trace-cursor";
import type { RunHead, TraceRecords, TraceView, Values } from "./trace-views";
import { wordedFor } from "./worded-for";

export const querySchema = closedObject({ since: cursorSchema.optional() });

/** A run's steps, spans and children without their values: all, or those changed `since` a cursor. */
export async function getTrace(
  actor: Actor,
  id: string,
  query: Record<string, string>,
): Promise<TraceView> {
  const { role, shown } = await authorizeShape(actor, id);
  const { since } = parseRequest(querySchema, query);
  // The run first: if it reads as final, all of its records are already there.
  const head = await readHead(id);
  const trace = { ...head, ...(await readRecords(id, since ?? null)) };
  return shown(forRole(actor, role, trace));
}

/** Enough to draw the first screen, at a cost that the size of the run hardly changes. */
export async function getTraceStart(actor: Actor, id: string): Promise<TraceView> {
  const { role, shown } = await authorizeShape(actor, id);
  const { run, cursor } = await readHead(id);
  const { isWhole, ...records } = await readFirstRecords(id);
  const trace = { run, cursor: isWhole ? cursor : null, ...records };
  return shown(forRole(actor, role, trace));
}

function forRole(actor: Actor, role: Role, trace: TraceView): TraceView {
  if (role !== "member") return trace;
  return {
    ...trace,
    run: { ...wordedFor(actor, role, trace.run), cause: null },
    steps: [],
    spans: [],
  };
}

async function readHead(id: string): Promise<Omit<TraceView, keyof TraceRecords>> {
  const { rows } = await database().pool.query<
    ExecutionSummary & { warnings: Warning[][]; cursor: string }
  >(
    `SELECT ${SUMMARY_COLUMNS}, ${WARNINGS}, ${CURSOR} AS cursor
     FROM ${summarySource("executions")} WHERE e.id = $1`,
    [id],
  );
  if (!rows[0]) throw notFound("execution");
  const { cursor, warnings, ...summary } = rows[0];
  const distinct = new Map(warnings.flat().map((it) => [`${it.code} ${it.message}`, it]));
  const run: RunHead = {
    ...summary,
    warnings: [...distinct.values()],
    ancestors: summary.parent_id ? await readAncestors(summary.parent_id) : [],
    cause: await readCause(summary),
  };
  return { run, cursor };
}

export async function getRunValues(actor: Actor, id: string): Promise<Values> {
  await authorizeExecution(actor, id);
  const { rows } = await database().pool.query<Values>(
    "SELECT status, input, output FROM executions WHERE id = $1",
    [id],
  );
  if (!rows[0]) throw notFound("execution");
  return rows[0];
}

export async function getStepValues(actor: Actor, id: string, stepId: string): Promise<Values> {
  await authorizeDebugging(actor, id);
  if (!isPossibleId(stepId)) throw notFound("step");
  const { rows } = await database().pool.query<Values & { type: string }>(
    "SELECT type, status, input, output FROM steps WHERE execution_id = $1 AND id = $2",
    [id, stepId],
  );
  if (!rows[0]) throw notFound("step");
  const { type, ...values } = rows[0];
  return { ...values, input: await withSkippedListed(type, values.input) };
}
