import type { ExecutionListItem, ExecutionPage } from "@/lib/core/execution-views";
import { parseRequest } from "@/lib/core/parse";
import { SUMMARY_COLUMNS, summarySource } from "@/lib/engine/records/summary";
import type { Actor } from "@/lib/platform/access/actor";
import { writeCursor } from "@/lib/platform/db/cursor";
import { conditionsOf, filterSchema } from "./list-filter";
import { planSearch } from "./search";
import {
  type Condition,
  newestRuns,
  outsideEvaluations,
  runsSeenBy,
  select,
  type Selection,
  visibleRuns,
} from "./selection";
import { withoutValues } from "./without-values";
import { wordedFor } from "./worded-for";

const PREVIEW_LENGTH = 200;

/** Newest first. `query` holds the filters as they stand in a URL. */
export async function listExecutions(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<ExecutionPage> {
  const { role, visible, listed } = await visibleRuns(actor, projectId);
  const filter = parseRequest(filterSchema, query);
  // Which runs pass these would tell what is withheld of them.
  const asksOfValues = filter.q || filter.user_id || filter.conversation_id;
  const selection: Selection = {
    conditions: [...(asksOfValues ? visible : listed), ...(await conditionsOf(projectId, filter))],
    children: filter.children === "true",
    statuses: filter.status,
  };
  // One evaluation has up to thousands of runs. A member's question may be among them, put to a draft.
  if (filter.trigger !== "evaluation" || role === "member")
    selection.conditions.push(() => outsideEvaluations("executions"));
  const search = filter.q ? await planSearch(selection, filter.q) : undefined;
  const rows = await readRuns(
    search?.selection ?? selection,
    filter.limit + 1,
    runsSeenBy(actor, role),
  );
  const data = rows.slice(0, filter.limit);
  const last = rows.length > filter.limit ? data.at(-1) : search?.end;
  return {
    data: data.map(({ is_open, ...row }) =>
      is_open
        ? { ...wordedFor(actor, role, row), input_preview: preview(row.input_preview) }
        : withoutValues(row),
    ),
    next_cursor: last ? writeCursor(last.started_at, last.id) : null,
    ...(search && { searched_back_to: last?.started_at ?? null }),
  };
}

function readRuns(
  selection: Selection,
  limit: number,
  isOpen: Condition,
): Promise<(ExecutionListItem & { is_open: boolean | null })[]> {
  return select(
    (bind) => `
      SELECT ${SUMMARY_COLUMNS}, left(e.input::text, ${PREVIEW_LENGTH}) AS input_preview,
             ${isOpen(bind)} AS is_open
      FROM ${summarySource(`(${newestRuns(selection, limit, bind)})`)}
      ORDER BY e.started_at DESC, e.id DESC`,
  );
}

/** The message itself when that is all there is, else the JSON, which may have been cut anywhere. */
function preview(json: string): string {
  const message = /^\{"message":"((?:[^"\\]|\\u[\da-f]{4}|\\[^u])*)(?:"\}?|\\\w{0,4})?$/.exec(json);
  return message ? (JSON.parse(`"${message[1]}"`) as string) : json;
}
