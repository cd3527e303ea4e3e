import { z } from "zod";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { LONGEST_SEARCH } from "@/lib/core/run";
import type { Actor } from "@/lib/platform/access/actor";
import { holdsText } from "./holds-text";
import { authorizeExecution, authorizeShape } from "./read";
import { select } from "./selection";
import type { TraceMatches } from "./trace-views";

const MOST_MATCHES = 500;

export const querySchema = closedObject({
  q: z.string().max(LONGEST_SEARCH).default(""),
  failed: z.enum(["true", "false"]).default("false"),
});

const HAS_FAILED = "status IN ('failed', 'timed_out', 'refused')";

/** The steps and spans, of a run and all below it, whose values hold a text, or that failed. */
export async function searchTrace(
  actor: Actor,
  id: string,
  query: Record<string, string>,
): Promise<TraceMatches> {
  // Whether a text is found tells what the values hold.
  await (query.q ? authorizeExecution : authorizeShape)(actor, id, "builder");
  const { q, failed } = parseRequest(querySchema, query);
  const rows = await select<{ path: string }>((bind) => {
    const passes = (...columns: string[]): string =>
      `${failed === "true" ? HAS_FAILED : "true"} AND ${q ? holdsText(columns, q, bind) : "true"}`;
    // Pages and console output have no row of their own, so their step stands for them.
    return `
      WITH RECURSIVE run AS (
        SELECT ${bind(id)}::text AS id, '' AS path
        UNION ALL
        SELECT e.id, run.path || e.id || '.' FROM executions e JOIN run ON e.parent_id = run.id
      )
      SELECT path || found.id AS path FROM run, LATERAL (
        SELECT id FROM steps WHERE execution_id = run.id AND ${passes("node_id", "error", "input", "output")}
        UNION ALL
        SELECT CASE WHEN kind IN ('page', 'console') THEN step_id ELSE id END
        FROM spans WHERE execution_id = run.id AND ${passes("name", "data")}
      ) found LIMIT ${MOST_MATCHES + 1}`;
  });
  const paths = rows.slice(0, MOST_MATCHES).map(({ path }) => path);
  return { data: [...new Set(paths)], has_more: rows.length > MOST_MATCHES };
}
