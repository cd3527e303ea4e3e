import { z } from "zod";
import { notFound } from "@/lib/core/errors";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { UNFINISHED_STATUSES } from "@/lib/core/run";
import { TIMES } from "@/lib/engine/records/summary";
import { type ItemList, readItemLists } from "@/lib/nodes/for-each/item-runs";
import {
  ITEM_FILTERS,
  type ItemError,
  type ItemFilter,
  type ItemPage,
  type ItemView,
} from "@/lib/nodes/for-each/item-views";
import type { Actor } from "@/lib/platform/access/actor";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { database } from "@/lib/platform/db/client";
import { authorizeShape } from "./read";

const PREVIEW_LENGTH = 200;

export const filterSchema = closedObject({
  status: z.enum(ITEM_FILTERS).default("all"),
  cursor: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

const PASSES: Record<ItemFilter, (item: ItemView) => boolean> = {
  all: () => true,
  failed: ({ status }) => ["failed", "timed_out", "refused"].includes(status),
  unfinished: ({ status }) => UNFINISHED_STATUSES.some((it) => it === status),
};

const NO_RUN = {
  execution_id: null,
  input_preview: null,
  output_preview: null,
  error: null,
  started_at: null,
  finished_at: null,
};

/** The items of a For Each step, in their order, each with its latest run. */
export async function listItems(
  actor: Actor,
  id: string,
  stepId: string,
  query: Record<string, string>,
): Promise<ItemPage> {
  const { shown } = await authorizeShape(actor, id, "builder");
  const { status, cursor, limit } = parseRequest(filterSchema, query);
  const [list] = isPossibleId(stepId) ? await readItemLists(id, [stepId]) : [];
  if (!list) throw notFound("For Each step");
  const items = await readOutlines(id, stepId, list);
  const count = (filter: ItemFilter): number => items.filter(PASSES[filter]).length;
  const rest = items.filter((item) => item.index >= cursor && PASSES[status](item));
  return {
    data: shown(await withDetails(rest.slice(0, limit))),
    next_cursor: rest[limit]?.index.toString() ?? null,
    total: list.count,
    counts: { all: items.length, failed: count("failed"), unfinished: count("unfinished") },
  };
}

/** Its JSON is read here: PostgreSQL cannot look into a value that holds a NUL. */
async function readOutlines(id: string, stepId: string, list: ItemList): Promise<ItemView[]> {
  const { pool } = database();
  const [step, runs] = await Promise.all([
    pool.query<{ output: { errors?: ItemError[] } | null }>(
      "SELECT output FROM steps WHERE id = $1",
      [stepId],
    ),
    pool.query<Pick<ItemView, "status"> & { id: string }>(
      "SELECT id, status FROM executions WHERE parent_id = $1 AND parent_step_id = $2",
      [id, stepId],
    ),
  ]);
  const statuses = new Map(runs.rows.map((row) => [row.id, row.status]));
  const items = new Map<number, ItemView>(
    step.rows[0]?.output?.errors?.map(({ index, ...error }) => [
      index,
      { ...NO_RUN, index, status: "refused", error },
    ]),
  );
  for (const [execution_id, index] of list.indexes) {
    const status = statuses.get(execution_id);
    if (status) items.set(index, { ...NO_RUN, index, status, execution_id });
  }
  return [...items.values()].sort((one, other) => one.index - other.index);
}

async function withDetails(items: ItemView[]): Promise<ItemView[]> {
  const { rows } = await database().pool.query<Omit<ItemView, "index">>(
    `SELECT id AS execution_id, status, error, ${TIMES},
            left(input::text, $2) AS input_preview, left(output::text, $2) AS output_preview
     FROM executions WHERE id = ANY($1)`,
    [items.flatMap((item) => item.execution_id ?? []), PREVIEW_LENGTH],
  );
  const byId = new Map(rows.map((row) => [row.execution_id, row]));
  return items.map((item) => ({ ...item, ...byId.get(item.execution_id) }));
}
