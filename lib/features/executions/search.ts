// Text has no index, which every run would pay for. One request reads a bounded stretch of runs.
import { z } from "zod";
import { isoTime } from "@/lib/platform/db/iso-time";
import { holdsText } from "./holds-text";
import { allOf, type Condition, equals, newestRuns, select, type Selection } from "./selection";

const RUNS_AT_ONCE = 10_000;
const STORED_BYTES_AT_ONCE = 16 * 1024 * 1024;
const TEXTS = ["input", "output", "error"];

/** A shorter start of an id would match runs by chance. */
const START_OF_ID = /^[\da-f]{8}[\da-f-]*$/i;

export interface Search {
  /** The runs of the stretch that match. */
  selection: Selection;
  /** The oldest run of the stretch. Null when none is older. */
  end: { id: string; started_at: string } | null;
}

export async function planSearch(selection: Selection, text: string): Promise<Search> {
  const byId = [...selection.conditions, equals("id", text.toLowerCase())];
  if (z.guid().safeParse(text).success) {
    const found = await select((bind) => `SELECT FROM executions WHERE ${allOf(byId, bind)}`);
    if (found.length > 0) {
      return { selection: { ...selection, conditions: byId, children: true }, end: null };
    }
  }
  const end = await endOfStretch(selection);
  const conditions = [...selection.conditions, contains(text)];
  if (end) {
    conditions.push(
      (bind) => `(started_at, id) >= (${bind(end.started_at)}::timestamptz, ${bind(end.id)})`,
    );
  }
  return { selection: { ...selection, conditions }, end };
}

async function endOfStretch(selection: Selection): Promise<Search["end"]> {
  const size = TEXTS.map((column) => `coalesce(pg_column_size(${column}), 0)`).join(" + ");
  const columns = `id, started_at, ${size} AS size`;
  const [end] = await select<NonNullable<Search["end"]>>(
    (bind) => `
      SELECT id, ${isoTime("started_at")} AS started_at FROM (
        SELECT id, started_at, row_number() OVER newer AS place, sum(size) OVER newer AS bytes,
               lead(id) OVER newer AS next
        FROM (${newestRuns(selection, RUNS_AT_ONCE + 1, bind, columns)}) runs
        WINDOW newer AS (ORDER BY started_at DESC, id DESC ROWS UNBOUNDED PRECEDING)
      ) counted
      WHERE next IS NOT NULL AND (place = ${RUNS_AT_ONCE} OR bytes >= ${STORED_BYTES_AT_ONCE})
      ORDER BY place LIMIT 1`,
  );
  return end ?? null;
}

function contains(text: string): Condition {
  return (bind) => {
    const inValues = holdsText(TEXTS, text, bind);
    if (!START_OF_ID.test(text)) return inValues;
    return `(${inValues} OR starts_with(id, ${bind(text.toLowerCase())}))`;
  };
}
