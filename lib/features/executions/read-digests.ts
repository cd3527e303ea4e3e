import type { Actor } from "@/lib/platform/access/actor";
import { database } from "@/lib/platform/db/client";
import { authorizeDebugging } from "./read";
import type { Digest } from "./trace-views";

function digestOf(json: string): string {
  return `left(encode(sha256(convert_to(coalesce(${json}::text, 'null'), 'UTF8')), 'hex'), 32)`;
}

/** `->` refuses JSON that holds a NUL or half a surrogate pair, so such escapes are respelt, in every value alike. */
function readable(json: string): string {
  return String.raw`replace(${json}::text, '\u', '\/u')`;
}

// A call keeps no result that was cut for the model while the blackboard was off. Its child, if any, has it.
const DIGESTS = `
  SELECT id, ${digestOf(readable("input"))} AS input, ${digestOf(readable("output"))} AS output
  FROM (SELECT id, input, output FROM steps WHERE execution_id = $1
        UNION ALL SELECT id, input, output FROM executions WHERE parent_id = $1) valued
  UNION ALL
  SELECT call.id, ${digestOf("(data->'arguments')")},
         CASE WHEN child.id IS NOT NULL THEN ${digestOf(readable("child.output"))}
              WHEN call.status <> 'succeeded' OR json_typeof(data->'output') <> 'null'
              THEN ${digestOf("(data->'output')")} END
  FROM (SELECT id, status, child_id, ${readable("data")}::json AS data FROM spans
        WHERE execution_id = $1 AND kind IN ('call', 'mcp') OFFSET 0) call
  LEFT JOIN executions child ON child.id = call.child_id`;

/** Lets two runs be compared on their whole values, without reading any of them out. */
export async function listDigests(actor: Actor, id: string): Promise<Digest[]> {
  await authorizeDebugging(actor, id);
  return (await database().pool.query<Digest>(DIGESTS, [id])).rows;
}
