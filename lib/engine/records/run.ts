import type { JsonObject } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import type { Stubs } from "@/lib/core/run";

/** An unfinished execution, as the engine holds it. */
export interface Run extends RunFacts {
  snapshotId: string;
  rootId: string;
  trigger: string;
  /** The ids of the executions and steps above it, whose totals its usage counts towards. */
  lineage: string[];
  /** The project's variables that it reads, as they were when it started. */
  vars: JsonObject;
  stubs?: Stubs;
  startedAt: number;
  deadline: number;
  /**
   * Rises each time that the run is woken or taken over, in the `wakes` column. Every write names
   * it, so a process that has lost the run can write nothing.
   */
  epoch: number;
}

/** The fields of a run that have columns of their own, with the SQL that reads each. */
const OWN_COLUMNS = {
  id: "id",
  projectId: "project_id",
  workflowId: "workflow_id",
  snapshotId: "snapshot_id",
  rootId: "root_id",
  trigger: "trigger",
  subject: "subject",
  input: "input",
  startedAt: "(1000 * extract(epoch FROM started_at))::float8",
  deadline: "(1000 * extract(epoch FROM deadline_at))::float8",
  waitedMs: "waited_ms",
  epoch: "wakes",
} satisfies Partial<Record<keyof Run, string>>;

/** All its other fields, which are kept in the `context` column. */
export type RunContext = Omit<Run, keyof typeof OWN_COLUMNS>;

export type RunRow = Pick<Run, keyof typeof OWN_COLUMNS> & { context: RunContext };

export const RUN_COLUMNS = Object.entries({ ...OWN_COLUMNS, context: "context" })
  .map(([field, column]) => `${column} AS "${field}"`)
  .join(", ");

export function toRun({ context, ...columns }: RunRow): Run {
  return { ...context, ...columns };
}

export function contextOf(run: Run): object {
  return Object.fromEntries(Object.entries(run).filter(([field]) => !(field in OWN_COLUMNS)));
}
