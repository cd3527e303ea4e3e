// Which child run is which item of a For Each. Nothing stores that: the run's id is derived from it.
import { z } from "zod";
import type { Ending } from "@/lib/core/node-context";
import { isFinal } from "@/lib/core/run";
import { TRY_SPAN } from "@/lib/core/tries";
import { database } from "@/lib/platform/db/client";
import { idWithinTry } from "@/lib/platform/ids";
import { MOST_ITEMS } from "./definition";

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
function itemIndexes({ stepId, tryNumber, count }: ItemPlace): Map<string, number> {
  const idOf = (index: number): string => idWithinTry(stepId, tryNumber, "child", itemKey(index));
  return new Map(Array.from({ length: count }, (_, index) => [idOf(index), index]));
}

export interface ItemList {
  count: number;
  /** By the id of each item's run, from the first try to the last. */
  indexes: Map<string, number>;
}

/** The list of each For Each among the steps of a run. */
export async function readItemLists(executionId: string, stepIds: string[]): Promise<ItemList[]> {
  const { rows } = await database().pool.query<{
    id: string;
    input: { items?: unknown } | null;
    tries: number;
  }>(
    `SELECT id, input,
            1 + (SELECT count(*) FROM spans WHERE execution_id = $1 AND step_id = steps.id AND kind = $3)::int AS tries
     FROM steps WHERE execution_id = $1 AND id = ANY($2) AND type = 'for_each'`,
    [executionId, stepIds, TRY_SPAN],
  );
  return rows.map(({ id: stepId, input, tries }) => {
    // Until the list is read, the input is `previous`, which may be anything.
    const count = z.int().min(0).max(MOST_ITEMS).safeParse(input?.items).data ?? 0;
    const byTry = Array.from({ length: tries }, (_, index) => [
      ...itemIndexes({ stepId, tryNumber: index + 1, count }),
    ]);
    return { count, indexes: new Map(byTry.flat()) };
  });
}

/** The items that one try has started, by index, in the order in which they ended. */
export async function readItemEndings(
  executionId: string,
  place: ItemPlace,
): Promise<Map<number, { id: string; isParked: boolean; ending: Ending | null }>> {
  const { rows } = await database().pool.query<Ending & { id: string; isParked: boolean }>(
    `SELECT id, status = 'waiting' AS "isParked", status, output, error FROM executions
     WHERE parent_id = $1 AND parent_step_id = $2 ORDER BY finished_at, id`,
    [executionId, place.stepId],
  );
  if (rows.length === 0) return new Map();
  const indexes = itemIndexes(place);
  return new Map(
    rows.flatMap(({ id, isParked, ...ending }) => {
      const index = indexes.get(id);
      const run = { id, isParked, ending: isFinal(ending.status) ? ending : null };
      return index === undefined ? [] : [[index, run] as const];
    }),
  );
}
