// A run with no effect can be run before it is stored, and then be stored whole.
import { MEGABYTE } from "@/lib/core/limits";
import type { Ending } from "@/lib/core/node-context";
import type { Graph } from "@/lib/core/workflow/graph";
import { Journal } from "../records/journal";
import { newRunRow, type Origin } from "../records/store";
import type { ComputedRun, StepRow } from "../records/write-records";
import { RunOver, type Run } from "./run";

/** Many may share one statement. */
const LONGEST_RECORDS = MEGABYTE / 4;

/** Holds a run's records and stores none. */
class Draft extends Journal {
  constructor(run: Run) {
    super(run, "", null);
    this.close();
  }

  override get isFull(): boolean {
    return this.unwrittenLength > LONGEST_RECORDS;
  }

  get rows(): StepRow[] {
    return [...this.steps.values()];
  }

  override write(): Promise<void> {
    this.letGo();
    return Promise.reject(new RunOver());
  }
}

export function isPure(graph: Graph): boolean {
  return graph.nodes.every((node) => node.definition.pure);
}

/**
 * For a pure run. Null unless it is small, succeeds with no warning and needs nothing but its own rows. It is then run in the
 * ordinary way, which repeats no effect, as it has none.
 */
export async function compute(
  run: Run,
  origin: Origin,
  walk: (journal: Journal) => Promise<Ending>,
): Promise<(ComputedRun & { ending: Ending }) | null> {
  const hasFiles = run.attachments.length > 0 || Boolean(origin.fileIds?.length);
  if (hasFiles || origin.turn || run.budgets.length > 0) return null;
  const draft = new Draft(run);
  const ending = await walk(draft).catch(() => null);
  if (ending?.status !== "succeeded" || Date.now() >= run.deadline) return null;
  const steps = draft.rows;
  if (steps.some(({ warnings }) => warnings !== "[]")) return null;
  const output = JSON.stringify(ending.output);
  const row = { ...newRunRow(run, origin), output, finished_at: new Date() };
  return { id: run.id, row, steps, ending };
}
