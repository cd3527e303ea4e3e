import { setImmediate as nextTurn } from "node:timers/promises";
import type { ExecutionView } from "@/lib/core/execution-views";
import { query } from "./store";
import { SUMMARY_COLUMNS, summarySource } from "./summary";
import { computedClauses, type ComputedRun } from "./write-records";

const MOST_AT_ONCE = 100;

interface Group {
  runs: ComputedRun[];
  stored: Promise<ExecutionView[]>;
}

/** By project, so that the deletion of one fails no run of another. */
const gathering = new Map<unknown, Group>();

/** Stores a whole run, in one commit with those computed beside it. Undefined if its id exists. */
export async function storeComputedRoot(run: ComputedRun): Promise<ExecutionView | undefined> {
  // With an Idempotency-Key, two requests may bring the same id.
  if (run.row.request_hash) return (await store([run]))[0];
  const project = run.row.project_id;
  const group = gathering.get(project) ?? gather(project);
  if (group.runs.push(run) === MOST_AT_ONCE) gathering.delete(project);
  return (await group.stored).find(({ id }) => id === run.id);
}

function gather(project: unknown): Group {
  const runs: ComputedRun[] = [];
  const stored = nextTurn().then(() => {
    if (gathering.get(project)?.runs === runs) gathering.delete(project);
    return store(runs);
  });
  const group = { runs, stored };
  gathering.set(project, group);
  return group;
}

function store(runs: ComputedRun[]): Promise<ExecutionView[]> {
  const values: unknown[] = [];
  const text = `WITH ${computedClauses(runs, "true", (value) => `$${values.push(value)}`)}
    SELECT ${SUMMARY_COLUMNS}, e.input, e.output, '[]'::json AS warnings, '[]'::json AS citations
    FROM ${summarySource("computed")}`;
  return query<ExecutionView>(text, values, "write-computed");
}
