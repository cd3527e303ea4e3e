import type { Json } from "@/lib/core/json";
import type { RunError } from "@/lib/core/run";
import type { StepOutcome } from "./step-record";
import { query } from "./store";

type Row = { id: string; output: Json; branch: string | null; error: RunError | null };

/** The outcomes of the steps whose records stand for their checkpoints, by the steps' ids. */
export async function loadKeptOutcomes(runId: string): Promise<Map<string, StepOutcome>> {
  const text =
    "SELECT id, output, branch, error FROM steps WHERE execution_id = $1 AND is_checkpoint";
  const rows = await query<Row>(text, [runId], "kept-outcomes");
  return new Map(
    rows.map(({ id, output, branch, error }) => [
      id,
      error ? { error } : { output, branch: branch ?? undefined },
    ]),
  );
}
