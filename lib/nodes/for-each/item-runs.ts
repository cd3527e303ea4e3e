// Which child run is which item of a For Each. Nothing stores that: the run's id is derived from it.
import type { Ending } from "@/lib/core/node-context";
import { isFinal } from "@/lib/core/run";
import { database } from "@/lib/platform/db/client";
import { idWithinTry } from "@/lib/platform/ids";

export interface ItemPlace {
  stepId: string;
  tryNumber: number;
  /** The length of the list. */
  count: number;
}

export function itemKey(index: number): string {
  return String(index);
}

/** By the id that its run has or would have. */
export function itemIndexes({ stepId, tryNumber, count }: ItemPlace): Map<string, number> {
  const idOf = (index: number): string => idWithinTry(stepId, tryNumber, "child", itemKey(index));
  return new Map(Array.from({ length: count }, (_, index) => [idOf(index), index]));
}

/** The items that one try has started, by index, in the order in which they ended. */
export async function readItemEndings(
  executionId: string,
  place: ItemPlace,
): Promise<Map<number, { id: string; ending: Ending | null }>> {
  const { rows } = await database().pool.query<Ending & { id: string }>(
    `SELECT id, status, output, error FROM executions
     WHERE parent_id = $1 AND parent_step_id = $2 ORDER BY finished_at, id`,
    [executionId, place.stepId],
  );
  if (rows.length === 0) return new Map();
  const indexes = itemIndexes(place);
  return new Map(
    rows.flatMap(({ id, ...ending }) => {
      const index = indexes.get(id);
      const run = { id, ending: isFinal(ending.status) ? ending : null };
      return index === undefined ? [] : [[index, run] as const];
    }),
  );
}
