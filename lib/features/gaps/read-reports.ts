import { MOST_WORDINGS } from "@/lib/ai/gaps/grouper";
import { groupBy } from "@/lib/core/group-by";
import { allOf, select, type Condition } from "@/lib/features/executions/selection";
import { isoTime } from "@/lib/platform/db/iso-time";
import type { GapQuestion } from "./views";

export interface Reading {
  projectId: string;
  /** Holds for the runs whose needs and questions the caller may read. */
  readable: Condition;
}

export interface Tally {
  id: string;
  dismissed: boolean;
  count: number;
  users: number;
  last_asked_at: string;
  last_report_id: string;
  workflow_id: string;
  /** Also those that the caller may not read. */
  wordings: string[];
  needs: string[];
  /** Where there are no `needs`: the latest need of each of some people. */
  by_person: string[] | null;
}

function isReadable({ readable }: Reading): Condition {
  return (bind) =>
    `EXISTS (SELECT FROM executions WHERE id = r.execution_id AND ${readable(bind)})`;
}

/** The gaps whose reports `r` meet the conditions, most asked first. */
export function tallyGaps(reading: Reading, conditions: Condition[]): Promise<Tally[]> {
  const commonest = (counted: string): string =>
    `(array_agg(need ORDER BY ${counted} DESC, length(need), need) FILTER (WHERE ${counted} > 0))[1:${MOST_WORDINGS}]`;
  return select((bind) => {
    const ofProject = `r.project_id = ${bind(reading.projectId)} AND gap_id IS NOT NULL`;
    return `
      WITH gaps AS (
        SELECT gap_id AS id, bool_or(dismissed) AS dismissed, count(DISTINCT r.root_id)::int AS count,
               count(DISTINCT user_kind || user_id)::int AS users, max(created_at) AS asked_at
        FROM gap_reports r JOIN executions e ON e.id = r.execution_id
        WHERE ${ofProject} AND ${allOf(conditions, bind) || "true"}
        GROUP BY gap_id)
      SELECT gaps.id, dismissed, count, users, ${isoTime("asked_at")} AS last_asked_at, last.*, worded.*,
             CASE WHEN needs = '{}' THEN ARRAY(
               SELECT DISTINCT ON (user_kind, user_id) need
               FROM gap_reports r JOIN executions e ON e.id = r.execution_id
               WHERE ${ofProject} AND gap_id = gaps.id AND user_id IS NOT NULL
               ORDER BY user_kind, user_id, created_at DESC LIMIT ${MOST_WORDINGS}) END AS by_person
      FROM gaps, LATERAL (
        SELECT r.id AS last_report_id, workflow_id FROM gap_reports r JOIN executions e ON e.id = r.execution_id
        WHERE ${ofProject} AND gap_id = gaps.id ORDER BY created_at DESC LIMIT 1
      ) last, LATERAL (
        SELECT ${commonest("asked")} AS wordings, coalesce(${commonest("readable")}, '{}') AS needs
        FROM (SELECT need, count(*) AS asked, count(*) FILTER (WHERE ${isReadable(reading)(bind)}) AS readable
              FROM gap_reports r WHERE ${ofProject} AND gap_id = gaps.id GROUP BY need) counted
      ) worded
      ORDER BY count DESC, asked_at DESC, gaps.id`;
  });
}

/** The latest of each gap, by its id. A run that reported one gap twice is there once. */
export async function readQuestions(
  reading: Reading,
  gapIds: string[],
  most: number,
): Promise<Map<string, GapQuestion[]>> {
  const rows = await select<{ gap_id: string; root_id: string } & GapQuestion>(
    (bind) => `
      SELECT gap_id, r.root_id, execution_id, workflow_id, question, need,
             coalesce(user_name, user_id) AS user_name, ${isoTime("created_at")} AS asked_at
      FROM unnest(${bind(gapIds)}::text[]) gaps(id), LATERAL (
        SELECT * FROM gap_reports r
        WHERE project_id = ${bind(reading.projectId)} AND gap_id = gaps.id AND ${isReadable(reading)(bind)}
        ORDER BY created_at DESC LIMIT ${bind(most)}
      ) r JOIN executions e ON e.id = r.execution_id
      ORDER BY created_at DESC`,
  );
  const distinct = new Map(rows.map((row) => [`${row.gap_id} ${row.root_id}`, row]));
  const byGap = [...groupBy(distinct.values(), (row) => row.gap_id)];
  return new Map(
    byGap.map(([id, own]) => [id, own.map(({ gap_id: _gap, root_id: _root, ...rest }) => rest)]),
  );
}
