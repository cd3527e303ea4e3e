import type { Actor } from "@/lib/platform/access/actor";
import { database } from "@/lib/platform/db/client";
import { authorizeDebugging } from "./read";
import type { Digest } from "./trace-views";

function digestOf(json: string): string {
  return `left(encode(sha256(convert_to(coalesce(${json}::text, 'null'), 'UTF8')), 'hex'), 32)`;
}

/**
 * `->` refuses JSON that holds a NUL or half a surrogate pair, so such escapes are respelt, in every
 * value alike. The id of a child that is not waited for is left out, as no two runs can share it.
 */
function readable(json: string): string {
  const respelt = String.raw`replace(${json}::text, '\u', '\/u')`;
  return `regexp_replace(${respelt}, '"execution_id":"[0-9a-f-]{36}"', '"execution_id":""', 'g')`;
}

const CALLS = `SELECT id, name, status, child_id, ${readable("data")}::json AS data FROM spans
  WHERE kind IN ('call', 'mcp')`;

const VALUES = `${digestOf(readable("input"))} AS input, ${digestOf(readable("output"))} AS output`;

// All that was done in each child run and below it, in no order, as items and calls may end in any.
const INSIDE = `
  WITH RECURSIVE below AS (
    SELECT id, id AS child_id, workflow_id, finished_at FROM executions WHERE parent_id = $1
    UNION ALL
    SELECT e.id, below.child_id, e.workflow_id, e.finished_at
    FROM below JOIN executions e ON e.parent_id = below.id
  )
  SELECT child_id, CASE WHEN every(finished_at IS NOT NULL)
                   THEN ${digestOf("string_agg(workflow_id || part, '' ORDER BY workflow_id, part)")} END AS inside
  FROM below LEFT JOIN LATERAL (
    SELECT ${digestOf(`ROW(node_id, status, branch, error, ${readable("input")}, ${readable("output")})`)} AS part
    FROM steps WHERE execution_id = below.id
    UNION ALL
    SELECT ${digestOf("ROW(name, status, data->'arguments', data->'output')")}
    FROM (${CALLS} AND execution_id = below.id OFFSET 0) call
  ) parts ON true GROUP BY child_id`;

// A call keeps no result that was cut for the model while the blackboard was off. Its child, if any, has it.
const DIGESTS = `
  WITH children AS (
    SELECT id, ${VALUES}, inside FROM executions JOIN (${INSIDE}) work ON child_id = id
  )
  SELECT id, ${VALUES}, '' AS inside FROM steps WHERE execution_id = $1
  UNION ALL
  SELECT * FROM children
  UNION ALL
  SELECT call.id, ${digestOf("(data->'arguments')")},
         CASE WHEN child.id IS NOT NULL THEN child.output
              WHEN call.status <> 'succeeded' OR json_typeof(data->'output') <> 'null'
              THEN ${digestOf("(data->'output')")} END,
         CASE WHEN child.id IS NULL THEN '' ELSE child.inside END
  FROM (${CALLS} AND execution_id = $1 OFFSET 0) call
  LEFT JOIN children child ON child.id = call.child_id`;

/** Lets two runs be compared on their whole values, without reading any of them out. */
export async function listDigests(actor: Actor, id: string): Promise<Digest[]> {
  await authorizeDebugging(actor, id);
  return (await database().pool.query<Digest>(DIGESTS, [id])).rows;
}
