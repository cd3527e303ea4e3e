// A run with no effect may be walked before it is stored, and then be stored whole.
import { DEFAULT_LIMITS, exceededLimit, MEGABYTE } from "@/lib/core/limits";
import type { Ending } from "@/lib/core/node-context";
import type { Graph } from "@/lib/core/workflow/graph";
import { Journal } from "../records/journal";
import type { Run } from "../records/run";
import { newRunRow, type Origin } from "../records/store";
import type { ComputedRun } from "../records/write-records";

/** Many may share one statement. */
const LONGEST_RECORDS = MEGABYTE / 4;
const SMALL_INPUT = { ...DEFAULT_LIMITS, jsonDepth: Infinity, payloadBytes: LONGEST_RECORDS };

export function isPure(graph: Graph | null | undefined): boolean {
  return !graph || graph.nodes.every((node) => node.definition.pure);
}

/**
 * For a pure run. Null unless it is small, succeeds with no warning and needs nothing but its own
 * rows. It must then be stored first like any other, which repeats no effect, as it has none.
 */
export async function compute(
  run: Run,
  origin: Origin,
  walk: (journal: Journal) => Promise<Ending>,
): Promise<(ComputedRun & { ending: Ending }) | null> {
  const hasFiles = run.attachments.length > 0 || Boolean(origin.fileIds?.length);
  if (hasFiles || origin.turn || run.budgets.length > 0) return null;
  // Start's record alone would be too long, and finding that out would cost several passes over it.
  if (exceededLimit(run.input, SMALL_INPUT)) return null;
  const journal = new Journal(run, null, { longest: LONGEST_RECORDS });
  const ending = await walk(journal).catch(() => null);
  if (ending?.status !== "succeeded" || Date.now() >= run.deadline) return null;
  const { steps } = journal.take();
  if (steps.some(({ warnings }) => warnings !== "[]")) return null;
  const output = JSON.stringify(ending.output);
  const row = { ...newRunRow(run, origin), output, finished_at: new Date() };
  return { id: run.id, row, steps, ending };
}
